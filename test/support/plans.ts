type Values = Record<string, unknown>;

export interface Resource {
  name: string;
  desired: Values;
  /** As desired, if absent. */
  live?: Values;
  /** As desired, if absent. */
  recorded?: Values;
  sensitive?: Values;
}

/** A small `terraform show -json` document of `example_thing` resources. */
export function planOf(resources: Resource[], extra: Values = {}) {
  const entry = ({ name, sensitive = {} }: Resource, before: Values, after: Values) => ({
    address: `example_thing.${name}`,
    mode: 'managed',
    type: 'example_thing',
    name,
    provider_name: 'registry.terraform.io/example/example',
    change: {
      actions: [JSON.stringify(before) === JSON.stringify(after) ? 'no-op' : 'update'],
      before,
      after,
      after_unknown: {},
      before_sensitive: sensitive,
      after_sensitive: sensitive,
    },
  });
  return {
    format_version: '1.2',
    terraform_version: '1.15.5',
    planned_values: {},
    resource_drift: resources
      .map((r) => entry(r, r.recorded ?? r.desired, r.live ?? r.desired))
      .filter(({ change }) => change.actions[0] === 'update'),
    resource_changes: resources.map((r) => entry(r, r.live ?? r.desired, r.desired)),
    timestamp: new Date().toISOString().replace(/\.\d+/, ''),
    complete: true,
    errored: false,
    ...extra,
  };
}

/** One resource that should have size 1, as someone left it. */
export const sized = (size: unknown, extra: Values = {}) =>
  planOf([{ name: 'a', desired: { size: 1 }, live: { size } }], extra);
