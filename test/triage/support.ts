import { afterAll, beforeAll } from 'vitest';
import { planOf, type Resource } from '../support/plans.ts';
import { type Service, type ServiceOptions, startService } from '../support/service.ts';

/** One service for a file of tests. */
export function useService(options?: ServiceOptions) {
  let service: Service;
  let count = 0;
  beforeAll(async () => {
    service = await startService(options);
  });
  afterAll(() => service.stop());

  /** Registers a workspace and pushes its first plan. */
  async function watch(plan: unknown, settings = {}) {
    const { name } = await service.api.post('/v1/workspaces', {
      name: `w${++count}`,
      source: { type: 'push' },
      ...settings,
    });
    await service.api.push(name, plan);
    const [finding] = await service.api.findings(name);
    return { name: name as string, finding, path: `/v1/findings/${finding?.id}` };
  }
  return { service: () => service, api: () => service.api, watch };
}

export const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();

export const drifted = (name: string, live: unknown = 2): Resource => ({
  name,
  desired: { size: 1 },
  live: { size: live },
});

/** The same JSON, spaced in another way. */
export function noisy(name: string, attribute = 'document', spaces = 1): Resource {
  const live = { [attribute]: JSON.stringify({ a: 1 }, null, spaces) };
  return { name, desired: { [attribute]: '{"a":1}' }, live, recorded: live };
}

/** Adds a resource that someone deleted, and that the plan would create again. */
export function withDeleted(name: string, others: Resource[]) {
  const plan = planOf([drifted(name), ...others]);
  Object.assign(plan.resource_drift[0].change, { actions: ['delete'], after: null });
  Object.assign(plan.resource_changes[0].change, { actions: ['create'], before: null });
  return plan;
}
