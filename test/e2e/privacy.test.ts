import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { PROVIDERS } from '../../src/app/providers.js';
import { plainCard } from '../../src/cards/blocks.js';
import { defineCommand, type Command } from '../../src/commands/command.js';
import { householdCommands } from '../../src/commands/household/commands.js';
import { commandsFor } from '../../src/commands/table.js';
import { runExport } from '../../src/commands/upkeep/export.js';
import { readLedger, writeLedger } from '../../src/ledger/ledger.js';
import { tell } from '../../src/outbox/messages.js';
import { homeCard } from '../../src/surfaces/slack/home-card.js';
import { Refusal } from '../../src/values/refusal.js';
import { testFolder } from '../support/database.js';
import type { TestHousehold } from '../support/household.js';
import {
  buildHousehold,
  buildOnceShared,
  MARKERS,
  OTHERS,
  privateIds,
  sharedIds,
  TODAY,
} from '../support/privacy/households.js';
import { inSandbox, type Sandbox } from '../support/privacy/sandbox.js';
import { leaksOf, markersIn, Transcript } from '../support/privacy/transcript.js';
import { commandWalker } from '../support/privacy/walk-commands.js';
import { walkQuestions } from '../support/privacy/walk-questions.js';
import { walkPages, walkTools, withServers } from '../support/privacy/walk-servers.js';
import { buttonsOf, textOf } from '../support/recording-chat.js';

vi.setConfig({ testTimeout: 900_000 });

const leaky = (name: string, run: Command<z.ZodObject<{ bill: z.ZodString }>>['run']) =>
  defineCommand({
    name,
    summary: name,
    arguments: ['bill'],
    input: z.object({ bill: z.string() }),
    who: 'member',
    run,
  });
const done = { card: plainCard('Done'), data: null };

/** Four ways to give a private bill away, and one command that only repeats what it was told. */
const PLANTED = [
  leaky('names', async ({ services }, { bill }) => {
    throw new Refusal(`Not yours: ${(await services.database.read.bill.findUnique({ where: { id: bill } }))?.vendor}`);
  }),
  leaky('counts', async ({ services }) => ({ ...done, data: await services.database.read.bill.count() })),
  leaky('admits', async ({ services }, { bill }) => ({
    ...done,
    data: (await services.database.read.bill.count({ where: { vendor: bill } })) > 0,
  })),
  leaky('posts', ({ services }) =>
    writeLedger(services, async (writing) => {
      const [dearest] = await writing.db.bill.findMany({
        where: { amountMinor: { gt: 0 } },
        orderBy: { amountMinor: 'desc' },
      });
      await tell(writing, { key: 'dearest', to: null, card: plainCard(`The dearest costs ${dearest?.amountMinor}`) });
      return done;
    }),
  ),
  leaky('echoes', async (_, { bill }) => ({ ...done, data: bill })),
];

function notePosts(transcript: Transcript, when: string) {
  for (const to of ['channel', ...OTHERS]) {
    // What was posted while a bill was still shared cannot be unposted, only blanked.
    const posts = transcript.home.postsTo(to).filter((text) => !text.startsWith('This card was withdrawn'));
    transcript.note(`Posted to ${to} by ${when}:`, posts.map((text) => transcript.plain(text)).toSorted());
  }
}

async function walkCommands(transcript: Transcript, sandbox: Sandbox) {
  const { services } = sandbox;
  const { home } = transcript;
  const walker = await commandWalker(transcript, sandbox);
  const commands = commandsFor('terminal', PROVIDERS);
  for (const command of commands) await walker.walk(command);
  // Inputs that were all refused would show nothing.
  expect(commands.filter(({ name }) => !walker.accepted.has(name)).length).toBeLessThan(commands.length / 10);

  for (const name of OTHERS) {
    const member = await home.member(name);
    const card = await homeCard({ services, member, surface: 'slack' });
    transcript.note(`${name} in the App Home:`, card);
    await walker.follow(
      name,
      'slack',
      buttonsOf(card).map(({ press }) => press),
      `${name} in the App Home`,
    );
    for (const charges of [false, true]) {
      const write = (text: string) => transcript.note(`${name} exports ${charges ? 'charges' : 'bills'}:`, text);
      await runExport(
        await readLedger(services),
        member,
        { charges, json: true, providers: PROVIDERS, dataDir: services.config.dataDir },
        { write },
      );
    }
  }
}

async function walkServers(transcript: Transcript, sandbox: Sandbox) {
  await withServers(sandbox, async (origin) => {
    for (const name of OTHERS) {
      const statuses = await walkPages(transcript, sandbox, origin, name);
      expect([statuses.get('/bills'), statuses.get(`/bills/${transcript.ids.get('bill Streamly')}`)]).toEqual([
        200, 200,
      ]);
      expect([...statuses].filter(([, status]) => status >= 429)).toEqual([]);
      const answered = await walkTools(transcript, sandbox, origin, name);
      expect(answered.get('get_renewal_detail')).toBe(true);
    }
  });
}

test('no other member finds a trace of a private bill, by any command, page, tool or message', async () => {
  // A command may take any text for a file's name.
  const start = process.cwd();
  process.chdir(testFolder());
  onTestFinished(() => process.chdir(start));
  const [secretive, twin] = await Promise.all([buildHousehold(true), buildHousehold(false)]);
  const hidden = Object.entries(await privateIds(secretive));
  expect(hidden.filter(([, ids]) => ids.length === 0)).toEqual([]);
  const named = hidden.flatMap(([kind, ids]) => ids.map((id, index) => [`private ${kind} ${index}`, id] as const));
  const own = JSON.stringify(await secretive.json('list --all', 'Sam'));
  expect(new Set(own.match(MARKERS)).size).toBeGreaterThan(12);

  /** Does the same in both households, and returns what tells them apart. */
  async function leaksWhen(look: (transcript: Transcript) => Promise<void>) {
    const lookAt = async (home: TestHousehold) => {
      const transcript = new Transcript(home, new Map([...(await sharedIds(home)), ...named]));
      await look(transcript);
      return transcript;
    };
    return leaksOf(...(await Promise.all([lookAt(secretive), lookAt(twin)])));
  }
  const leaksIn = (walk: (transcript: Transcript, sandbox: Sandbox) => Promise<void>) =>
    leaksWhen((transcript) => inSandbox(transcript.home.services, (sandbox) => walk(transcript, sandbox)));

  expect.soft(await leaksIn(walkCommands), 'commands').toEqual([]);
  const askAround = async (transcript: Transcript, sandbox: Sandbox) =>
    expect((await walkQuestions(transcript, sandbox)).aloud).toBeGreaterThan(10);
  expect.soft(await leaksIn(askAround), 'questions').toEqual([]);
  expect.soft(await leaksIn(walkServers), 'pages and tools').toEqual([]);

  // The walk can fail: commands that join the table are caught with no word about them in the walk.
  householdCommands.push(...PLANTED);
  const caught = await leaksIn(async (transcript, sandbox) => {
    const walker = await commandWalker(transcript, sandbox);
    for (const command of commandsFor('terminal', PROVIDERS))
      if (command.summary === command.name) await walker.walk(command);
  }).finally(() => householdCommands.splice(-PLANTED.length));
  expect(new Set(caught.map((leak) => /: (\w+) \{/.exec(leak)?.[1]))).toEqual(
    new Set(['names', 'counts', 'admits', 'posts']),
  );

  // Digests, nudges, the admin's turn, and cards that close unanswered.
  const overTime = await leaksWhen(async (transcript) => {
    for (const day of [TODAY, '2026-03-09', '2026-03-11', '2026-03-16', '2026-03-18', '2026-04-06']) {
      await transcript.home.goTo(day);
      notePosts(transcript, day);
    }
  });
  expect.soft(overTime, 'messages').toEqual([]);
});

test('a bill that turns private is struck from what was said of other bills, and to other members', async () => {
  const { home, postedBefore } = await buildOnceShared();
  const said = postedBefore.map(textOf).join('\n');
  for (const words of [/Tunely overlaps with Quokka/, /Songly overlaps with Quokka/, /Quokka: Set a reminder/])
    expect(said).toMatch(words);

  const transcript = new Transcript(home, await sharedIds(home));
  notePosts(transcript, 'then');
  await inSandbox(home.services, async (sandbox) => {
    const walker = await commandWalker(transcript, sandbox);
    const oldButtons = postedBefore.flatMap(buttonsOf).map(({ press }) => press);
    for (const name of OTHERS) {
      await walker.follow(name, 'slack', oldButtons, `${name} on an old card`);
      for (const bill of ['Tunely', 'Songly']) await walker.run(name, 'slack', { command: 'why', input: { bill } });
    }
    await withServers(sandbox, (origin) => walkPages(transcript, sandbox, origin, 'Kim'));
  });
  expect(markersIn(transcript)).toEqual([]);
});
