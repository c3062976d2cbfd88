import { type Body, type Client, waitFor } from '../support/client.ts';

/** Follows a workspace's scheduled scans over HTTP. It never asks for a scan, and a failed one ends the test. */
export function watch(api: Client, workspace: string) {
  const seen = new Map<string, Body>();

  async function look() {
    const scans = await api.scans(workspace);
    const failed = scans.find(({ status }) => status === 'failed');
    if (failed) throw new Error(`A scan failed: ${JSON.stringify(await api.get(`/v1/scans/${failed.id}`))}`);
    const open = await api.findings(workspace);
    for (const finding of open) seen.set(`${finding.id} ${finding.verdict}`, finding);
    return { open, scans: scans.filter(({ status }) => status === 'succeeded').length };
  }

  return {
    /** The latest sight of each finding under each verdict that it has had. */
    seen: () => [...seen.values()],

    /** Resolves with the open findings, once they satisfy `test`. */
    async until(what: string, test: (open: Body[]) => boolean) {
      const limit = (await look()).scans + 12;
      return waitFor(what, async () => {
        const { open, scans } = await look();
        if (test(open)) return open;
        if (scans > limit) throw new Error(`Many scans did not show ${what}: ${JSON.stringify(open, null, 2)}`);
        return undefined;
      }) as Promise<Body[]>;
    },

    async scans(count: number) {
      const goal = (await look()).scans + count;
      await waitFor(`${count} more scans`, async () => (await look()).scans >= goal);
    },
  };
}
