import { createHash } from 'node:crypto';

export type Reorder = <T>(items: readonly T[]) => T[];

/** Gives a fresh order on each call, and the same run of orders for the same seed. */
export function seededShuffle(seed: number): Reorder {
  let draws = 0;
  const draw = (): number => createHash('sha256').update(`${seed}:${draws++}`).digest().readUInt32BE();
  return (items) =>
    items
      .map((item) => ({ item, rank: draw() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
}
