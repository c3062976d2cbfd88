import { startGrafana } from '../stand-ins/grafana.ts';
import { seededShuffle } from '../stand-ins/shuffle.ts';
import { created, type StandIn } from '../stand-ins/stand-in.ts';

/** The dynamic labels are shuffled on every read. */
export async function start(seed: number): Promise<StandIn> {
  const { env, close, integrations } = await startGrafana(seededShuffle(seed));

  function setOwner(template: string): void {
    for (const label of created(integrations.values(), 'Edge alerts').dynamic_labels ?? []) {
      if (label.key.name === 'owner') label.value.name = template;
    }
  }

  return {
    env,
    close,
    change: () => setOwner('{{ payload.annotations.squad }}'),
    revert: () => setOwner('{{ payload.labels.owner }}'),
  };
}
