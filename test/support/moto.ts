import { execa } from 'execa';
import { waitFor } from './client.ts';
import { freePort } from './free-port.ts';
import { tools } from './tools.ts';

export const AWS_PROVIDER = `
  terraform {
    required_providers {
      aws = { source = "registry.terraform.io/hashicorp/aws" }
    }
  }
  provider "aws" {
    region                  = "us-east-1"
    skip_metadata_api_check = true
  }
`;

const VERSIONS = { ec2: '2016-11-15', iam: '2010-05-08', sqs: '2012-11-05' };

/** The AWS emulator on loopback, with the environment that points the real provider at it. */
export async function startMoto() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = execa(tools.moto, ['-H', '127.0.0.1', '-p', String(port)], {
    env: { MOTO_EC2_LOAD_DEFAULT_AMIS: 'false' },
    stdio: 'ignore',
    reject: false,
  });
  await waitFor('moto to listen', () => fetch(`${url}/moto-api/data.json`).catch(() => false));

  return {
    env: {
      AWS_ENDPOINT_URL: url,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_ACCESS_KEY_ID: 'key-id-for-moto',
      AWS_SECRET_ACCESS_KEY: 'secret-key-for-moto',
    },
    /** Calls the API behind Terraform's back, and returns its answer as text. */
    async call(service: keyof typeof VERSIONS, Action: string, fields: Record<string, string>) {
      // Moto reads the service from the signature's scope, and checks nothing else of it.
      const headers = { authorization: `AWS4-HMAC-SHA256 Credential=id/20250101/us-east-1/${service}/aws4_request` };
      const json = { 'content-type': 'application/x-amz-json-1.0', 'x-amz-target': `AmazonSQS.${Action}` };
      const response = await fetch(url, {
        method: 'POST',
        ...(service === 'sqs'
          ? { headers: { ...headers, ...json }, body: JSON.stringify(fields) }
          : { headers, body: new URLSearchParams({ Action, Version: VERSIONS[service], ...fields }) }),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${Action}: ${response.status} ${text}`);
      return text;
    },
    async stop() {
      server.kill();
      await server;
    },
  };
}

export type Moto = Awaited<ReturnType<typeof startMoto>>;
