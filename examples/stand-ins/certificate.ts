import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

export interface Certificate {
  key: string;
  cert: Buffer;
  /** The certificate on disk, for a client to trust. The key is never written. */
  file: string;
  remove(): Promise<void>;
}

export async function createCertificate(host: string): Promise<Certificate> {
  const folder = await mkdtemp(join(tmpdir(), 'driftsieve-certificate-'));
  const file = join(folder, 'certificate.pem');
  const subject = ['-subj', `/CN=${host}`, '-addext', `subjectAltName=DNS:${host}`];
  const { stdout: key } =
    await execa`openssl req -x509 -newkey rsa:2048 -nodes -days 2 ${subject} -keyout - -out ${file}`;
  return { key, cert: await readFile(file), file, remove: () => rm(folder, { recursive: true, force: true }) };
}
