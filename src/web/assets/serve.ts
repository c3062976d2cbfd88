import { createHash } from 'node:crypto';
import type { FastifyPluginAsync } from 'fastify';
import { ICON } from './logo.ts';
import { SCRIPT } from './script.ts';
import { BASE } from './styles/base.ts';
import { BLOCKS } from './styles/blocks.ts';
import { PHONE } from './styles/phone.ts';
import { PICTURES } from './styles/pictures.ts';
import { TABLES } from './styles/tables.ts';

interface Asset {
  path: string;
  /** Changes with the content, so that browsers may keep it for good. */
  href: string;
  type: string;
  body: string;
}

function asset(name: string, type: string, body: string): Asset {
  const path = `/assets/${name}`;
  return { path, href: `${path}?v=${createHash('sha256').update(body).digest('hex').slice(0, 12)}`, type, body };
}

/** They are modules, so that the compiler's output is the whole package. */
export const ASSETS = {
  style: asset('dashboard.css', 'text/css; charset=utf-8', [BASE, BLOCKS, TABLES, PICTURES, PHONE].join('')),
  script: asset('dashboard.js', 'text/javascript; charset=utf-8', SCRIPT),
  icon: asset('icon.svg', 'image/svg+xml', ICON),
};

export const assets: FastifyPluginAsync = async (app) => {
  for (const { path, href, type, body } of Object.values(ASSETS)) {
    app.get(path, { config: { role: 'public' }, schema: { hide: true } }, ({ url }, reply) =>
      reply
        .type(type)
        .header('cache-control', url === href ? 'public, max-age=31536000, immutable' : 'no-cache')
        .header('x-content-type-options', 'nosniff')
        .send(body),
    );
  }
};
