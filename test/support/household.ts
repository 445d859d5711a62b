import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { jobKinds } from '../../src/app/job-kinds.js';
import { servicesOn } from '../../src/app/open-services.js';
import { tick } from '../../src/app/tick.js';
import type { Card, CommandInput } from '../../src/ports/card.js';
import { USUAL_ABILITIES, type Ability } from '../../src/providers/google/account/scopes.js';
import type { Reply, Surface } from '../../src/commands/command.js';
import { matchCommand, parseWords, splitWords } from '../../src/commands/parse-words.js';
import { runCommand } from '../../src/commands/run-command.js';
import { commandsFor } from '../../src/commands/table.js';
import { readLedger } from '../../src/ledger/ledger.js';
import { actingMember } from '../../src/ledger/members/members.js';
import { loadConfig } from '../../src/platform/config/config.js';
import { drainJobs } from '../../src/platform/jobs/drain-jobs.js';
import { borrowLedger } from './borrowed-ledger.js';
import { testFolder } from './database.js';
import { connectGmail } from './google/connect.js';
import { startGoogle } from './google/google.js';
import { buttonsOf, recordingChat, textOf } from './recording-chat.js';

export type TestHousehold = Awaited<ReturnType<typeof testHousehold>>;

export const addressOf = (name: string) => `${name.toLowerCase()}@home.example`;

/**
 * The real product in this process, on a fresh ledger in UTC, with a clock that the test moves. The first member is the
 * admin and acts unless another is named. Nothing is posted or sent until `settle` or `tick`.
 */
export async function testHousehold({
  today = '2026-03-01',
  members = ['Alex', 'Sam'],
  /** Null leaves it unchosen. */
  currency = 'USD' as string | null,
  env = {} as Record<string, string>,
} = {}) {
  let now = new Date(`${today}T12:00:00Z`).getTime();
  const clock = () => new Date((now += 1));
  const google = await startGoogle({ now: clock });
  onTestFinished(() => google.close());
  const ledger = await borrowLedger(env);
  const variables = {
    ...ledger.env,
    ...google.env,
    GMAIL_QUOTA_PER_MINUTE: '1000000000',
    RENEWALS_LOG_LEVEL: 'silent',
    ...env,
  };
  const folder = testFolder();
  const config = loadConfig(variables, join(folder, 'no.env'));
  const services = servicesOn(ledger.database, config, clock);
  const chat = recordingChat();
  let files = 0;

  const member = async (name?: string) => actingMember(await readLedger(services), name);
  const send = async (command: string, input: CommandInput, as?: string, surface: Surface = 'slack') =>
    runCommand({ services, member: await member(as), surface }, { command, input });

  const home = {
    services,
    env: variables,
    google,
    chat,
    db: services.database.read,
    member,
    send,

    /** A command as typed in a terminal. A refusal is thrown. */
    async run(
      line: string,
      as?: string,
      surface: Surface = 'terminal',
    ): Promise<Omit<Reply, 'data'> & { data: any; text: string }> {
      const { command, rest } = matchCommand(commandsFor(surface, services.providers), splitWords(line));
      const reply = await send(command.name, parseWords(command, rest, surface !== 'terminal'), as, surface);
      return { ...reply, text: textOf(reply.card) };
    },
    json: async (line: string, as?: string) => (await home.run(line, as)).data,

    /** Presses the button whose label starts with `label`, on the card or under its More. */
    async press(card: Card, label: string, as?: string): Promise<Omit<Reply, 'data'> & { data: any; text: string }> {
      const among = (shown: Card, start: string) => buttonsOf(shown).find((button) => button.label.startsWith(start));
      const more = among(card, 'More')?.press;
      const found = among(card, label) ?? (more && among((await send(more.command, more.input, as)).card, label));
      if (!found) throw new Error(`No "${label}" button on:\n${textOf(card)}`);
      const reply = await send(found.press.command, found.press.input, as);
      return { ...reply, text: textOf(reply.card) };
    },

    file(content: string | Uint8Array, name = `file-${(files += 1)}`) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
    import: (contents: (string | Uint8Array)[], as?: string, flags = '') =>
      home.run(`import ${contents.map((content) => home.file(content)).join(' ')} ${flags}`, as),

    /** Signs in to the member's mailbox at `addressOf(name)`, and reads what it holds. */
    async connect(name: string, { isPrivate = false, abilities = USUAL_ABILITIES as readonly Ability[] } = {}) {
      await connectGmail(services, google, addressOf(name), {
        memberId: (await member(name)).id,
        isPrivate,
        abilities,
      });
      await home.settle();
    },
    /** A mail arrives in a connected mailbox, and all that follows from it is done. */
    async receive(name: string, raw: Uint8Array, delivery: Parameters<typeof google.deliver>[2] = {}) {
      google.deliver(addressOf(name), raw, { receivedAt: clock(), ...delivery });
      await home.settle();
    },
    sentBy: (name: string) => google.sentBy(addressOf(name)),

    /** Does all waiting work, the daily pass too if the day is new, and returns what failed. */
    settle: async () => (await drainJobs(services.database, jobKinds(services, [chat.chat]), services.log)).failures,
    tick: () => tick(services, [chat.chat], 'system'),
    /** A day, taken at noon, or an instant. */
    setClock(when: string) {
      now = new Date(when.length === 10 ? `${when}T12:00:00Z` : when).getTime();
    },
    async goTo(when: string) {
      home.setClock(when);
      await home.settle();
    },

    /** The posted cards that can still be answered. */
    openCards: (to?: string) =>
      chat.posts
        .filter(
          (post) =>
            (to === undefined || post.to === to) &&
            buttonsOf(post.card).some(({ press }) => press.command === 'decide'),
        )
        .map(({ card }) => card),
    postsTo: (to: string) => chat.posts.filter((post) => post.to === to).map(({ card }) => textOf(card)),
  };

  await home.run('settings set timezone UTC');
  if (currency) await home.run(`settings set currency ${currency}`);
  await services.database.write(({ db }) => db.household.updateMany({ data: { setUpOn: today } }));
  for (const name of members)
    await home.run(`member add ${name} --slack U${name.toUpperCase()} --email ${addressOf(name)}`);
  return home;
}
