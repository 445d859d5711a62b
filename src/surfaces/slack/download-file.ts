import { Refusal } from '../../values/refusal.js';
import { isSlackAddress, type SlackSettings } from './slack-api.js';

const FILE_HOST = /^(files(-[a-z]+)?\.slack|slack-files)\.com$/;
const MOST_REDIRECTS = 3;

function isFileAddress(settings: SlackSettings, url: URL | null): url is URL {
  if (!url?.pathname.startsWith('/files')) return false;
  return isSlackAddress(settings, url.href, FILE_HOST.test(url.host) ? url.host : 'files.slack.com');
}

/** On Enterprise Grid one file host redirects to another, which wants the token too. `fetch` would drop it. */
export async function downloadFile(settings: SlackSettings, address: string, signal: AbortSignal): Promise<Response> {
  let url = URL.parse(address);
  if (!isFileAddress(settings, url))
    throw new Refusal('That file is not kept by Slack. Upload the file itself, and not a link to it.');
  const headers = { authorization: `Bearer ${settings.botToken}` };
  for (let redirects = 0; redirects <= MOST_REDIRECTS && isFileAddress(settings, url); redirects += 1) {
    const response: Response = await fetch(url, { headers, redirect: 'manual', signal });
    if (response.status !== 403 && (response.status < 300 || response.status >= 400)) return response;
    await response.body?.cancel();
    const next = response.headers.get('location');
    url = next ? URL.parse(next, url.href) : null;
  }
  // Slack sends a token that may not read files to its sign-in page.
  throw new Refusal('Slack would not hand over the file. An admin should check that the app has the scope files:read.');
}
