import { messageOf } from '../../values/refusal.js';
import { codeOf } from '../error-code.js';

const CAUSES: [RegExp, string][] = [
  [/ENOTFOUND|ENODATA/, 'is not a known host. Check its spelling.'],
  [/EAI_AGAIN/, "could not be looked up. Check this machine's network."],
  [/ECONNREFUSED/, 'refused the connection. Check the host and the port.'],
  [/UNREACH/, "cannot be reached. Check this machine's network."],
  [/CERT_HAS_EXPIRED|certificate has expired/, 'has a certificate that has expired. Its operator must renew it.'],
  [/ALTNAME|altnames/, 'has a certificate for another host. Use the name that its certificate gives.'],
  [
    /CERT|UNABLE_TO_VERIFY|certificate/,
    'has a certificate that is not trusted. If it is your own, name its file in NODE_EXTRA_CA_CERTS.',
  ],
  [/wrong.version.number|packet.length.too.long/i, 'does not speak TLS on this port. Check the port and the scheme.'],
  [/TIME_?D?OUT|Timeout/i, 'did not answer in time. Check the host and the port, or try again later.'],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET|NoConnection|ClosedAfter|closed unexpectedly/, 'dropped the connection.'],
  [/HPE_|HTTPParserError/, 'does not answer as a web server does. Check the host and the port.'],
];

function signsOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return `${codeOf(error) ?? ''} ${error.name} ${error.message} ${signsOf(error.cause)}`;
}

/** A sentence that names why a host could not be talked to. */
export function describeNetworkFault(host: string, error: unknown): string {
  // A host's own name may spell one of the signs.
  const signs = signsOf(error).replaceAll(host.replace(/:\d+$/, ''), '');
  const cause = CAUSES.find(([pattern]) => pattern.test(signs))?.[1];
  const inner = error instanceof Error && error.cause ? error.cause : error;
  return `${host} ${cause ?? `could not be talked to: ${messageOf(inner).slice(0, 200)}`}`;
}
