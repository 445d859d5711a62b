import { Refusal } from './refusal.js';

/** Some providers take only the redirect addresses that were listed with them, so this port is preferred. */
export const LOOPBACK_PORT = 8417;

export const loopbackUri = (port: number): string => `http://127.0.0.1:${port}/`;

/** Reads the address that a sign-in sent the browser to, as a route receives it or a person pastes it. */
export function parseRedirect(address: string): { state: string; code: string | null; error: string | null } {
  const text = address.trim().replace(/^<|>$/g, '').replaceAll('&amp;', '&');
  const query = new URLSearchParams(text.slice(text.indexOf('?') + 1).split('#')[0]);
  const [state, code, error] = [query.get('state'), query.get('code'), query.get('error')];
  if (!state || !(code || error)) {
    throw new Refusal(
      'That is not the address that the sign-in sent you to. Allow access, then copy the whole address from the ' +
        'browser, even if its page did not load. It holds "state=" and "code=".',
    );
  }
  return { state, code, error };
}
