import { readFileSync } from 'node:fs';
import type { Context } from 'hono';
import { hashOf } from '../../platform/ids.js';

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

export async function sendAsset(c: Context): Promise<Response> {
  const found = Object.values(ASSETS).find(({ path }) => path === c.req.path);
  if (!found) return c.notFound();
  return c.body(found.body, 200, { 'content-type': found.type, 'cache-control': 'max-age=31536000, immutable' });
}
