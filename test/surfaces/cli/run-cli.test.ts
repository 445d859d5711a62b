import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { renderCard } from '../../../src/surfaces/cli/render-card.js';
import { testDatabaseEnv, testFolder } from '../../support/database.js';
import { programJson, runProgram } from '../../support/program.js';
import { receipt } from '../../support/vendor-mails.js';

describe('the built program', () => {
  it('sets up a household with its first write, whose "Me" the first member replaces', async () => {
    const env = { ...(await testDatabaseEnv()), RENEWALS_NOW: '2026-03-01T12:00:00Z', LANG: 'en_IE.UTF-8' };
    const added = await programJson(env, 'add', 'Home Sure', '--amount=480', '--every', 'P1Y', '--next', '2026-03-15');
    expect(added).toMatchObject({ vendor: 'Home Sure', amountMinor: 48_000, currency: 'EUR', owner: 'Me' });
    await programJson(env, 'member', 'add', 'Alex');
    await programJson(env, 'member', 'add', 'Sam');
    const [decision] = await programJson(env, 'decisions');
    expect(decision).toMatchObject({ billId: added.id, owner: 'Alex', findings: ['big_renewal'] });
    expect(await programJson(env, '--as', 'sam', 'decide', decision.id, 'keep')).toMatchObject({ outcome: 'routed' });
  });

  it.each([
    [['frobnicate'], 2, 'There is no command'],
    [['decide'], 2, 'ID is missing'],
    [['list', '--colour'], 2, 'has no flag'],
    [['add', 'Gym', '--amount', '-5'], 1, '-5'],
    [['list', '--as', 'Nobody'], 1, 'There is no member'],
  ])('answers %j with exit code %i and one JSON error', async (args, code, cause) => {
    const result = await runProgram(await testDatabaseEnv(), ...args, '--json');
    expect(result.code).toBe(code);
    expect(JSON.parse(result.stdout)).toEqual({ error: expect.stringContaining(cause) });
  });

  it('reads past a bad file, exits with 1 and stores nothing', async () => {
    const folder = testFolder();
    writeFileSync(join(folder, 'good.eml'), receipt('Streamly', '2026-02-25', '15.49'));
    const { code, stdout } = await runProgram(
      { RENEWALS_DATA_DIR: folder },
      'read',
      'missing.eml',
      'good.eml',
      '--json',
    );
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      { file: 'missing.eml', error: 'There is no such file.' },
      {
        file: 'good.eml',
        notices: [
          {
            kind: 'receipt',
            vendor: 'Streamly',
            amountMinor: 1549,
            currency: 'USD',
            interval: 'P1M',
            nextDate: '2026-03-25',
          },
        ],
      },
    ]);
    expect(existsSync(join(folder, 'ledger.db'))).toBe(false);
  });

  it('names a wrong setting at start', async () => {
    const { code, stderr } = await runProgram({ ...(await testDatabaseEnv()), SLACK_BOT_TOKEN: 'xoxb-1' }, 'serve');
    expect(code).toBe(1);
    expect(stderr).toContain('SLACK_CHANNEL');
  });
});

it('lets no text from a mail control the terminal', () => {
  const hostile = 'Stream\u001B[2J\r\u202Ely\u009B';
  const text = renderCard({
    title: hostile,
    blocks: [
      { type: 'table', columns: ['Bill'], rows: [{ cells: [hostile] }] },
      { type: 'quote', text: hostile },
    ],
  });
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202E]/u);
});
