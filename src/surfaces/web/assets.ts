import { readFileSync } from 'node:fs';
import { hashOf } from '../../platform/ids.js';
import type { Exchange } from './exchange.js';
import { send, sendText } from './respond.js';

interface Asset {
  /** Changes with the content, so a browser may keep it for good. */
  path: string;
  type: string;
  body: string;
}

function asset(extension: string, type: string, names: string[]): Asset {
  const body = names
    .map((name) => readFileSync(new URL(`assets/${name}.${extension}`, import.meta.url), 'utf8'))
    .join('\n');
  return { path: `/assets/${hashOf(body).slice(0, 12)}.${extension}`, type: `${type}; charset=utf-8`, body };
}

export const ASSETS = {
  style: asset('css', 'text/css', ['base', 'frame', 'cards', 'forms', 'tables', 'calendar', 'charts']),
  script: asset('js', 'text/javascript', ['double-press', 'upload', 'speech', 'welcome']),
  icon: asset('svg', 'image/svg+xml', ['icon']),
};

export function sendAsset({ response, url }: Exchange): void {
  const found = Object.values(ASSETS).find(({ path }) => path === url.pathname);
  if (!found) return sendText(response, 404, 'There is nothing at this address.');
  send(response, 200, found.body, { 'content-type': found.type, 'cache-control': 'max-age=31536000, immutable' });
}
