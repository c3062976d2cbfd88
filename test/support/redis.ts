import { execa } from 'execa';
import { freePort } from './free-port.ts';
import { tools } from './tools.ts';

/** Resolves, once the server is ready, with the function that kills it. */
function launch(port: number): Promise<() => Promise<void>> {
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--maxmemory-policy', 'noeviction'];
  const server = execa(tools.valkey, args, { reject: false });
  const kill = async () => {
    server.kill('SIGKILL');
    await server;
  };
  return new Promise((resolve, reject) => {
    let log = '';
    server.stdout.on('data', (chunk) => {
      log += chunk;
      if (log.includes('Ready to accept connections')) resolve(kill);
    });
    server.then(({ message }) => reject(new Error(`Valkey did not start: ${message}`)));
  });
}

/** A Valkey of the caller's own. It keeps its URL across restarts, and saves nothing, so each one empties it. */
export async function startRedis() {
  const port = await freePort();
  let kill = await launch(port);
  const stop = () => kill();
  const start = async () => {
    kill = await launch(port);
  };
  return {
    url: `redis://127.0.0.1:${port}`,
    stop,
    start,
    restart: () => stop().then(start),
    /** Empties it and leaves connections open. */
    wipe: async () => void (await execa(tools.valkeyCli, ['-p', `${port}`, 'flushall'])),
  };
}
