import { execFileSync } from 'node:child_process';
import {
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { makeCertificate } from './certificate.js';
import { freePort, startListening } from './processes.js';

export const PASSWORD = 'correct horse bättery';
const NOBODY = 65_534;

export type Dovecot = Awaited<ReturnType<typeof startDovecot>>;

/** Debian's Dovecot 2.3 on loopback, unprivileged, with Maildirs that a test fills and inspects as files. */
export async function startDovecot() {
  const isRoot = userInfo().uid === 0;
  const { uid, gid } = isRoot ? { uid: NOBODY, gid: NOBODY } : userInfo();
  const [user, group] = ['-un', '-gn'].map((flag) =>
    execFileSync('id', [flag, String(uid)], { encoding: 'utf8' }).trim(),
  );
  // Not under the run's own scratch folder, which only its owner may enter.
  const root = mkdtempSync('/tmp/renewals-dovecot-');
  const own = (path: string) => chownSync(path, uid, gid);
  const certificate = makeCertificate(root);
  for (const path of [root, certificate.keyPath]) own(path);
  const [port, tlsPort] = [await freePort(), await freePort()];
  const listener = (name: string, on: number) => `  inet_listener ${name} {\n    port = ${on}\n  }`;
  const folder = (name: string) => `  mailbox ${name} {\n    special_use = \\${name}\n  }`;
  writeFileSync(
    join(root, 'dovecot.conf'),
    `protocols = imap
listen = 127.0.0.1
base_dir = ${root}/run
state_dir = ${root}/state
log_path = ${root}/log
ssl_cert = <${certificate.path}
ssl_key = <${certificate.keyPath}
disable_plaintext_auth = no
auth_failure_delay = 0
first_valid_uid = 1
mail_fsync = never
mail_max_userip_connections = 100
mail_location = maildir:${root}/%u
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
passdb {
  driver = passwd-file
  args = ${root}/%u.passwd
}
userdb {
  driver = static
  args = uid=${uid} gid=${gid} home=${root}
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
${listener('imap', port)}
${listener('imaps', tlsPort)}
}
namespace inbox {
  inbox = yes
${['Sent', 'Drafts', 'Junk', 'Trash', 'Archive'].map(folder).join('\n')}
}
`,
  );
  const stop = await startListening('/usr/sbin/dovecot', ['-F', '-c', join(root, 'dovecot.conf')], port, { uid, gid });
  let serial = 0;

  function maildirOf(address: string, name: string) {
    const path = join(root, address, name === 'INBOX' ? '' : `.${name}`);
    for (const each of [path, ...['cur', 'new', 'tmp'].map((part) => join(path, part))].filter(
      (one) => !existsSync(one),
    )) {
      mkdirSync(each);
      own(each);
    }
    return path;
  }
  const filesOf = (address: string, name: string) =>
    ['new', 'cur'].flatMap((part) =>
      readdirSync(join(maildirOf(address, name), part)).map((file) => join(maildirOf(address, name), part, file)),
    );
  const setPassword = (address: string, password: string) =>
    writeFileSync(join(root, `${address}.passwd`), `${address}:{PLAIN}${password}::::::\n`);

  return {
    port,
    tlsPort,
    certificate,
    /** A new, empty mailbox. */
    addUser(address = `user${(serial += 1)}@home.example`) {
      setPassword(address, PASSWORD);
      maildirOf(address, 'INBOX');
      return address;
    },
    async changePassword(address: string, password: string) {
      setPassword(address, password);
      // It looks at the file once a second.
      await pause(1100);
    },
    deliver(address: string, raw: Uint8Array, receivedAt = new Date(), name = 'INBOX') {
      const [path, file] = [maildirOf(address, name), `${1_700_000_000 + (serial += 1)}.M0.test`];
      writeFileSync(join(path, 'tmp', file), raw);
      utimesSync(join(path, 'tmp', file), receivedAt, receivedAt);
      renameSync(join(path, 'tmp', file), join(path, 'new', file));
    },
    /** Each mail with its Maildir flags, such as `S` for seen. */
    mailsIn: (address: string, name = 'INBOX') =>
      filesOf(address, name).map((file) => ({ raw: readFileSync(file, 'latin1'), flags: file.split(':2,')[1] ?? '' })),
    moveAll(address: string, from: string, to: string) {
      for (const file of filesOf(address, from))
        renameSync(file, join(maildirOf(address, to), 'new', `${1_700_000_000 + (serial += 1)}.M0.test`));
    },
    /** As after a repair: every mail gets a new UID, under a new UIDVALIDITY. */
    rebuild(address: string) {
      const path = maildirOf(address, 'INBOX');
      for (const file of readdirSync(path).filter((name) => /^dovecot(-uidlist|\.index|\.list\.index)/.test(name)))
        rmSync(join(path, file));
    },
    async close() {
      await stop();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
