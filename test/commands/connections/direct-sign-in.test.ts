import { expect, onTestFinished, test } from 'vitest';
import type { Terminal } from '../../../src/commands/command.js';
import { runCommand } from '../../../src/commands/run-command.js';
import { imap } from '../../../src/providers/imap/imap.js';
import { testHousehold } from '../../support/household.js';
import { startSockets } from '../../support/servers/relay.js';

async function server(greeting: string) {
  const heard: string[] = [];
  const { port, close } = await startSockets((socket) => {
    heard.push('a call');
    socket.on('data', (chunk) => heard.push(String(chunk))).end(greeting);
  });
  onTestFinished(close);
  return { heard, url: `imap://127.0.0.1:${port}`, port };
}

test('neither the page nor a chat can name this machine, unless the settings list it', async () => {
  const [home, { heard, url, port }] = [await testHousehold(), await server('')];
  const input = { address: 'alex@home.example', imap: url, password: 'a secret word' };
  for (const surface of ['web', 'slack', 'teams'] as const)
    await expect(home.send('connect imap', input, 'Alex', surface)).rejects.toThrow('RENEWALS_LOCAL_HOSTS');
  home.services.config.localHosts = ['127.0.0.1'];
  expect(JSON.stringify(await home.send('connect imap', input, 'Alex', 'slack'))).not.toMatch(/secret/);
  const { form } = await home.run(`connect imap alex@home.example --imap ${url}`, 'Alex', 'web');
  expect(form).toMatchObject({ fields: [{ name: 'password', type: 'secret' }] });
  expect(JSON.stringify(form!.intro)).toContain(`goes to 127.0.0.1:${port}`);
  expect(heard).toEqual([]);
  await expect(home.send('connect imap', input, 'Alex', 'web')).rejects.toThrow('dropped the connection');
});

test('a password is taken as no flag or argument, is not repeated, and goes to no server that is not IMAP', async () => {
  const [home, { heard, url }] = [await testHousehold(), await server('HTTP/1.1 400 Bad Request\r\n\r\n')];
  for (const words of ['--password hunter22', '--password=hunter22', 'hunter22'])
    await expect(home.run(`connect imap alex@home.example ${words}`)).rejects.toThrow(
      /^A password is never typed(?!.*hunter)/,
    );
  await expect(home.run('connect imap alex@hotmail.com')).rejects.toThrow('connect outlook');
  await expect(home.run('connect imap alex@home.example')).rejects.toThrow('--imap and --smtp');
  const input = { address: 'alex@home.example', imap: url, password: 'hunter22' };
  await expect(home.send('connect imap', input, 'Alex', 'terminal')).rejects.toThrow(
    /^127.0.0.1:\d+ (does not answer as an IMAP|dropped)/,
  );
  expect(heard.join()).not.toContain('hunter22');
});

test('a password waits until the member has seen a host that was looked up', async () => {
  const home = await testHousehold();
  const given: unknown[] = [];
  const briefing = {
    input: { address: 'a@b.example', imap: 'imaps://found.example:993' },
    hosts: ['found.example:993'],
    isDiscovered: true,
    help: { steps: '' },
  };
  const signIn = {
    ...imap.signIn,
    by: 'input' as const,
    secret: { name: 'password', label: 'App password', brief: async () => briefing },
    finish: (_: unknown, { password }: Record<string, unknown>) =>
      Promise.reject(new Error(`tried ${given.push(password)}`)),
  };
  home.services.providers = [{ ...imap, signIn }];
  const shown: string[] = [];
  const terminal: Terminal = {
    print: (line) => void shown.push(line),
    readLine: async () => null,
    progress() {},
    readSecret: async () => 'typed',
  };
  const run = async (more: object) =>
    runCommand(
      { services: home.services, member: await home.member(), surface: 'terminal', terminal },
      { command: 'connect imap', input: { address: 'a@b.example', ...more } },
    );
  await expect(run({ passwordStdin: true })).rejects.toThrow('add: --imap imaps://found.example:993');
  const { form } = await home.send('connect imap', { address: 'a@b.example', password: 'early' }, 'Alex', 'web');
  expect([form!.press.input, given]).toEqual([{ ...briefing.input, private: false }, []]);
  await expect(run({})).rejects.toThrow('tried');
  expect([shown, given]).toEqual([['The password goes to found.example:993, and nowhere else.'], ['typed']]);
});
