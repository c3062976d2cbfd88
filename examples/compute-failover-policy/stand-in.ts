import { startCompute } from '../stand-ins/compute.ts';
import { created, type StandIn } from '../stand-ins/stand-in.ts';

/** One service loses its all-default failover policy, and the other gains one from a save in the console. */
export async function start(): Promise<StandIn> {
  const { env, close, resources } = await startCompute();

  function saveInConsole(service: string, failoverRatio: number): void {
    created(resources.values(), service).failoverPolicy = {
      disableConnectionDrainOnFailover: false,
      dropTrafficIfUnhealthy: false,
      failoverRatio,
    };
  }

  return {
    env,
    close,
    afterApply: () => saveInConsole('reports', 0),
    change: () => saveInConsole('ledger', 0.65),
    revert(): void {
      created(resources.values(), 'ledger').failoverPolicy = undefined;
    },
  };
}
