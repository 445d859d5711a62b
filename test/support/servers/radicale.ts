import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PASSWORD } from './dovecot.js';
import { freePort, startListening } from './processes.js';

/** Debian's Radicale on loopback. */
export async function startRadicale() {
  const [root, port] = [mkdtempSync(join(tmpdir(), 'renewals-radicale-')), await freePort()];
  const passwords = new Map<string, string>();
  function setPassword(user: string, password = PASSWORD) {
    passwords.set(user, password);
    writeFileSync(join(root, 'users'), [...passwords].map((pair) => `${pair.join(':')}\n`).join(''));
  }
  setPassword('nobody');
  const settings = [
    `[server]\nhosts = 127.0.0.1:${port}`,
    `[auth]\ntype = htpasswd\nhtpasswd_filename = ${root}/users\nhtpasswd_encryption = plain\ndelay = 0`,
    `[storage]\nfilesystem_folder = ${root}`,
  ];
  writeFileSync(join(root, 'config'), settings.join('\n'));
  const stop = await startListening('radicale', ['--config', join(root, 'config')], port);
  const url = `http://127.0.0.1:${port}/`;
  const folderOf = (user: string, calendar: string) => join(root, 'collection-root', user, calendar);
  return {
    url,
    setPassword,
    makeCalendar: (user: string, name: string) =>
      fetch(`${url}${user}/${name}/`, {
        method: 'MKCALENDAR',
        headers: { authorization: `Basic ${Buffer.from(`${user}:${PASSWORD}`).toString('base64')}` },
      }),
    removeCalendar: (user: string, name: string) => rmSync(folderOf(user, name), { recursive: true }),
    /** The text of each event, unfolded. */
    eventsOf(user: string, calendar = 'renewals') {
      const folder = folderOf(user, calendar);
      const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.ics')) : [];
      return files.map((name) => readFileSync(join(folder, name), 'utf8').replace(/\r?\n /g, ''));
    },
    async close() {
      await stop();
      rmSync(root, { recursive: true, force: true });
    },
  };
}
