import { homedir } from 'node:os';
import { join } from 'node:path';

/** The same folder wherever the service is started from, and never inside a Terraform source. */
export function defaultDataDir(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'driftsieve');
}
