import { startPubSub } from '../stand-ins/pubsub.ts';
import { created, type StandIn } from '../stand-ins/stand-in.ts';

/** The subscription's empty retry policy is never stored. */
export async function start(): Promise<StandIn> {
  const { env, close, resources } = await startPubSub();

  function setAckDeadline(seconds: number): void {
    created(resources.values(), 'projects/example-demo/subscriptions/packer').ackDeadlineSeconds = seconds;
  }

  return { env, close, change: () => setAckDeadline(240), revert: () => setAckDeadline(30) };
}
