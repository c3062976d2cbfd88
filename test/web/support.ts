import { readFile } from 'node:fs/promises';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import type { Client } from '../support/client.ts';
import { tools } from '../support/tools.ts';

export const PHONE = { viewport: { width: 360, height: 740 } };

export function launchBrowser() {
  const quiet = ['background-networking', 'component-update', 'sync', 'quic', 'gpu'].map((what) => `--disable-${what}`);
  return chromium.launch({ executablePath: tools.chromium, args: [...quiet, '--no-first-run'] });
}

/** A new browser profile, signed in if a token is given. `faults` gathers script errors, dialogs and outside requests. */
export async function visitor(browser: Browser, url: string, token?: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ baseURL: url, viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('request', (request) => request.url().startsWith(`${url}/`) || faults.push(`request to ${request.url()}`));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on('dialog', (dialog) => faults.push('dialog') && dialog.dismiss());
  if (token) await context.request.post('/sign-in', { form: { token }, headers: { origin: url } });
  return { page, faults };
}

/** One of a labelled case's six plans, made now. */
export async function casePlan(name: string, number: number) {
  const plan = JSON.parse(await readFile(new URL(`../fixtures/cases/${name}/${number}.json`, import.meta.url), 'utf8'));
  return { ...plan, timestamp: new Date().toISOString() };
}

export function addPushed(api: Client, name: string, settings = {}) {
  return api.post('/v1/workspaces', { name, source: { type: 'push' }, ...settings });
}

export async function pushCase(api: Client, workspace: string, name: string) {
  await addPushed(api, workspace);
  for (let number = 1; number <= 6; number++) await api.push(workspace, await casePlan(name, number));
}
