import { type Api, type StandInServer, serve } from './server.ts';

/** Serves one Google API, at the endpoint that the provider reads from `endpointSetting`. */
export async function serveGoogle(api: Api, endpointSetting: string): Promise<StandInServer> {
  const server = await serve(api);
  const env = {
    ...server.env,
    [endpointSetting]: `${server.url}/v1/`,
    GOOGLE_OAUTH_ACCESS_TOKEN: 'stand-in',
    // Even with a token, the provider looks for a metadata server.
    GCE_METADATA_HOST: new URL(server.url).host,
  };
  return { ...server, env };
}

/** The resource name in a path, such as `projects/p/topics/t`. IAM calls arrive with the version doubled. */
export function resourceName(path: string): string {
  return path.replace(/^(\/v1)+\//, '');
}
