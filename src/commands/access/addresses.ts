import { note } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import type { Config } from '../../platform/config/config.js';

export const LOGIN_PATH = '/login';
export const FEED_PATH = '/feed/';

const EVERY_ADDRESS = ['0.0.0.0', '::'];

export function feedSecretIn({ pathname }: URL): string {
  return pathname.slice(FEED_PATH.length).replace(/\.ics$/, '');
}

/** Where a browser finds the page, with no slash at its end. */
export function pageAddress({ publicUrl, host, port }: Config): string {
  if (publicUrl) return publicUrl;
  const name = EVERY_ADDRESS.includes(host) ? 'localhost' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}

export function reachNote({ publicUrl }: Config): Block[] {
  return publicUrl
    ? []
    : [note('It names the machine that runs Renewals. To reach it from elsewhere, set RENEWALS_PUBLIC_URL.')];
}
