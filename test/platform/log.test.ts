import { expect, test } from 'vitest';
import { loadConfig } from '../../src/platform/config/config.js';
import { createLog } from '../../src/platform/log.js';

function capture() {
  const lines: string[] = [];
  return { lines, log: createLog('info', { write: (line) => lines.push(line) }) };
}

test('a line is one JSON object, with its time, level and message', () => {
  const { log, lines } = capture();
  log.debug('unheard');
  log.warn({ attempts: 5, err: 'token=a"b' }, 'two\nlines');
  expect(lines.join()).toMatch(/^.*\n$/);
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    {
      time: expect.stringMatching(/^20.*Z$/),
      level: 'warn',
      message: 'two\nlines',
      attempts: 5,
      err: 'token=[redacted]"b',
    },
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
  log.info({ err: new Error(text), text, botToken: 'HIDDEN' }, `Saw ${text}`);
  expect(lines.join()).toContain('Saw ');
  expect(lines.join()).not.toContain('HIDDEN');
});

test('what is thrown in place of an error is not logged whole', () => {
  const { log, lines } = capture();
  log.error({ err: { body: 'Dear Ada' } }, 'Failed');
  expect(lines.join()).toContain('Failed');
  expect(lines.join()).not.toContain('Ada');
});
