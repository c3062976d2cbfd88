/** A running loopback API that shows one provider problem. */
export interface StandIn {
  /** Points the provider at this API, with fake credentials, and keeps it from every other host. */
  env: Record<string, string>;
  /** Sets up the part of the problem that follows the first apply. */
  afterApply?(): void;
  /** Makes one real change behind Terraform's back. */
  change(): void;
  /** Undoes that change. */
  revert(): void;
  close(): Promise<void>;
}

/** Finds what the example's apply created, for a change to edit. */
export function created<T extends { name: string }>(items: Iterable<T>, name: string): T {
  const found = [...items].find((item) => item.name === name);
  if (!found) throw new Error(`The stand-in holds nothing named "${name}". Apply the example first.`);
  return found;
}
