import { expect, test } from 'vitest';
import { loadConfig } from '../../src/platform/config/config.js';
import { createLog } from '../../src/platform/log.js';

function capture() {
  const lines: string[] = [];
  return { lines, log: createLog('info', { write: (line) => lines.push(line) }) };
}

test('a line is one JSON object, whatever its fields hold', () => {
  const { log, lines } = capture();
  const loop: Record<string, unknown> = {};
  loop['loop'] = loop;
  log.debug('unheard');
  log.warn({ level: 'forged', amount: 5n, loop, raw: Buffer.from('a mail') }, 'two\nlines');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: 'warn', message: 'two\nlines', amount: '5', raw: '[omitted]' },
  ]);
});

test("only an error's name, message, code and stack are logged", () => {
  const { log, lines } = capture();
  log.error({ err: Object.assign(new Error('Refused'), { code: 401, config: { body: 'Dear Ada' } }) }, 'Failed');
  expect(JSON.parse(lines.join()).err).toEqual({
    name: 'Error',
    message: 'Refused',
    code: 401,
    stack: expect.any(String),
  });
});

test.each([
  'xoxb-1-HIDDEN',
  'xapp-1-HIDDEN',
  'sk-ant-api03-HIDDEN',
  'ya29.HIDDEN',
  '1//0gHIDDENxx',
  'eyJhbGc.HIDDEN.abc',
  'Authorization: Bearer abcHIDDEN',
  'https://a.example/?code=HIDDEN&state=1',
  '{"refresh_token": "HIDDEN"}',
  'postgresql://ada:p@HIDDEN@db.example/a',
  'https://hooks.slack.com/actions/T1/HIDDEN',
  'shapeless-HIDDEN',
])('%s is redacted wherever it stands', (text) => {
  loadConfig({ ANTHROPIC_API_KEY: 'shapeless-HIDDEN' }, 'absent.env');
  const { log, lines } = capture();
  log.info({ err: new Error(text), nested: [{ text }], botToken: 'HIDDEN' }, `Saw ${text}`);
  expect(lines.join()).toContain('Saw ');
  expect(lines.join()).not.toContain('HIDDEN');
});
