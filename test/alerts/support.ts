import { afterAll, beforeAll, type TestContext } from 'vitest';
import type { Body } from '../support/client.ts';
import { queryOnce } from '../support/postgres.ts';
import { type Service, type ServiceOptions, startService, waitFor } from '../support/service.ts';
import { startWebhook } from '../support/webhook.ts';

export const PUBLIC_URL = 'https://drift.example.com';

/** One service for a file of tests, each with workspaces and channels of its own. */
export function alertingService(options: ServiceOptions = {}) {
  let service: Service;
  beforeAll(async () => {
    service = await startService({ ...options, env: { DRIFTSIEVE_PUBLIC_URL: PUBLIC_URL } });
  });
  afterAll(() => service.stop());

  const sql = (text: string) => queryOnce(service.databaseUrl, text);
  const workspace = (name: string, settings = {}) =>
    service.api.post('/v1/workspaces', { name, source: { type: 'push' }, ...settings });

  /** A JSON webhook that covers the workspace of the same name, unless `settings` say otherwise. */
  async function channel({ onTestFinished }: TestContext, name: string, settings = {}) {
    const hook = await startWebhook();
    const given = { name, type: 'webhook', url: hook.url, workspaces: [name], digest_schedule: null, ...settings };
    onTestFinished(async () => {
      await service.api.delete(`/v1/channels/${name}`);
      await hook.stop();
    });
    const created = await service.api.post('/v1/channels', given);

    /** The accepted messages, once no review is due and nothing waits to be sent. */
    async function settled(): Promise<Body[]> {
      const busy = `select from alert_reviews where due_at <= now() union all
        select from deliveries d join channels c on c.id = d.channel_id where c.name = '${name}' and status = 'pending'`;
      await waitFor(`the outbox of ${name} to empty`, async () => (await sql(busy)).length === 0);
      return hook.messages();
    }
    const deliveries = async (): Promise<Body[]> =>
      (await service.api.get(`/v1/channels/${name}/deliveries?limit=500`)).items.reverse();
    return { ...hook, created, settled, deliveries, types: async () => (await settled()).map(({ type }) => type) };
  }

  return {
    get service() {
      return service;
    },
    get api() {
      return service.api;
    },
    sql,
    workspace,
    channel,

    async watched(context: TestContext, name: string, channelSettings = {}, workspaceSettings = {}) {
      await workspace(name, workspaceSettings);
      return channel(context, name, channelSettings);
    },

    /** Moves all that alerts remember of a workspace into the past. */
    async letPass(name: string, interval: string) {
      const own = `workspace_id = (select id from workspaces where name = '${name}')`;
      const earlier = (...columns: string[]) => columns.map((c) => `${c} = ${c} - interval '${interval}'`).join();
      await sql(`select from workspaces where name = '${name}' for no key update;
        update findings set ${earlier('opened_at')} where ${own};
        update finding_alerts set ${earlier('told_at', 'occurred_at')} where ${own};
        update alert_reviews set ${earlier('due_at')} where ${own}`);
    },
  };
}
