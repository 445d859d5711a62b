import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A new self-signed certificate for loopback. Only a process that has `path` in NODE_EXTRA_CA_CERTS trusts it. */
export function makeCertificate(folder: string) {
  const [keyPath, path] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', keyPath];
  execFileSync('openssl', ['req', '-x509', '-days', '2', ...key, ...subject, '-out', path], { stdio: 'ignore' });
  return { path, keyPath, cert: readFileSync(path), key: readFileSync(keyPath) };
}
