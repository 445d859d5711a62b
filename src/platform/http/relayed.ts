import type { IncomingMessage } from 'node:http';

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|x-client-ip|true-client-ip|cf-connecting-ip)$/;

/** A proxy makes strangers look local, but gives itself away: by a header, or, like a bare nginx, by HTTP/1.0. */
export function isRelayed({ headers, httpVersion }: IncomingMessage): boolean {
  return httpVersion === '1.0' || Object.keys(headers).some((name) => PROXY_HEADER.test(name));
}
