// Alex has Gmail and a bank feed, and Sam has IMAP and SMTP. `npm run test:faults` is the long form, with 50 kills.
import { setTimeout as pause } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { changeFeed, pullSoon } from '../../src/intake/banks/feed-state.js';
import { writeLedger } from '../../src/ledger/ledger.js';
import { addressOf, testHousehold, type TestHousehold } from '../support/household.js';
import { postgresUrl } from '../support/database.js';
import { liveHousehold } from '../support/live-household.js';
import { spawnService } from '../support/program.js';
import { PASSWORD, startDovecot } from '../support/servers/dovecot.js';
import { startRelay } from '../support/servers/relay.js';
import { startSmtp } from '../support/servers/smtp.js';
import { startSimplefin } from '../support/simplefin.js';
import { priceChange, receipts } from '../support/vendor-mails.js';

const KILLS = Number(process.env['FAULT_KILLS'] ?? 5);
const SEED = Number(process.env['FAULT_SEED'] ?? 1);
const PROCESSES = postgresUrl ? 3 : 1;
const FAULT_RATE = 0.1;
// A call that hangs stalls its process until the next kill, so it is the rarest.
const FAULTS = [
  429,
  429,
  500,
  500,
  'lost_reply',
  'lost_reply',
  '500_after_acting',
  '500_after_acting',
  'timeout',
] as const;

/** A kill follows one of these calls closely, so that it lands in the work however fast or busy the machine is. */
const MOMENTS = ['history', 'get', 'post', 'post', 'press', 'press', 'update', 'send', 'send', 'send', 'pull'];
const LONGEST_WAIT_MS = 12_000;

/** One story for each kill: an owner, a rise, and their answer. */
const STORIES = Array.from({ length: KILLS }, (_, index) => ({
  vendor: `${'BDFGKLMNPR'[index % 10]}${'aeiou'[Math.floor(index / 10) % 5]}${'stvzx'[index % 5]}${'aeiou'[Math.floor(index / 50) % 5]}mia`,
  owner: index % 2 === 0 ? 'Alex' : 'Sam',
  choice: index % 3 === 2 ? 'Keep' : 'Cancel',
}));

type Story = (typeof STORIES)[number];

function seeded(seed: number) {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

type World = Awaited<ReturnType<typeof prepare>>;

/** As if the feed's next day had come. */
async function pullAgain(home: TestHousehold) {
  const { id } = await home.db.connection.findFirstOrThrow({ where: { provider: 'simplefin' } });
  await writeLedger(home.services, async (writing) => {
    await changeFeed(writing, id, () => ({ requests: [] }));
    await pullSoon(writing, id);
  });
}

async function deliver({ home, dovecot, bank }: World, { vendor, owner }: Story) {
  const mails = [
    ...receipts(vendor, '2026-02-25', 3, '15.49'),
    priceChange(vendor, '2026-03-01', ['15.49', '17.99'], '2026-03-25'),
  ];
  for (const raw of mails) {
    if (owner === 'Alex') home.google.deliver(addressOf(owner), raw);
    else dovecot.deliver(addressOf(owner), raw, new Date('2026-03-01T11:00:00Z'));
  }
  // Each is like the last in all but its id, and the ids change with every pull.
  bank.accounts[0]!.lines.push(['2026-02-27', 'CORNER CAFE', '-3.50']);
  bank.requests.length = 0;
  await pullAgain(home);
}

async function prepare(home: TestHousehold) {
  await home.run('settings set mail-cap 500');
  await home.connect('Alex');
  const [dovecot, smtp, bank] = await Promise.all([startDovecot(), startSmtp(), startSimplefin(home.services.clock)]);
  const relay = await startRelay(dovecot.port);
  onTestFinished(async () => {
    for (const server of [relay, dovecot, smtp, bank]) await server.close();
  });
  const servers = {
    imap: `imap://127.0.0.1:${relay.port}`,
    smtp: `smtp://127.0.0.1:${smtp.port}`,
    receiver: 'mx.google.com',
  };
  await home.send(
    'connect imap',
    { address: dovecot.addUser(addressOf('Sam')), password: PASSWORD, ...servers },
    'Sam',
    'terminal',
  );
  await home.settle();
  bank.rotatesIds = true;
  for (const month of ['2025-11', '2025-12', '2026-01', '2026-02'])
    bank.accounts[0]!.lines.push([`${month}-20`, 'NETFLIX.COM', '-12.00']);
  await bank.connect(home);
  return { home, dovecot, relay, smtp, bank };
}

/** Everything but ids, and but the steps that a lost reply may hand to an owner. */
async function ledgerOf(home: TestHousehold) {
  const bills = [];
  for (const { id } of await home.json('list --all')) {
    const { requests: _requests, ...bill } = await home.json(`show ${id}`);
    const decisions = await home.db.decision.findMany({
      where: { billId: id, findings: { none: { kind: 'manual_step' } } },
      select: { state: true, choice: true, findings: { select: { kind: true, subject: true } } },
    });
    bills.push({ bill, decisions, actions: await home.db.action.count({ where: { billId: id } }) });
  }
  return JSON.parse(
    JSON.stringify(bills, (key, value) => (['id', 'billId', 'noticeGivenOn'].includes(key) ? undefined : value)),
  );
}

async function answerOffTheChat(home: TestHousehold, { vendor, owner, choice }: Story) {
  const [{ id }] = await home.json(`decisions ${vendor}`);
  await home.run(`decide ${id} ${choice}`, owner);
}

/** Else every card after the fifth would fold into one message. Those that pile up behind a fault still do. */
function letAnHourPass({ services }: TestHousehold) {
  return services.database.write(async ({ db }) => {
    await db.message.updateMany({ where: { toldAt: { not: null } }, data: { toldAt: new Date(0) } });
    await db.message.updateMany({ where: { key: { startsWith: 'fold:' } }, data: { createdAt: new Date(0) } });
  });
}

async function undisturbedLedger() {
  const home = await testHousehold();
  const world = await prepare(home);
  for (const story of STORIES) await deliver(world, story);
  await home.settle();
  for (const story of STORIES) await answerOffTheChat(home, story);
  await home.settle();
  return ledgerOf(home);
}

it(
  `loses nothing and doubles nothing through ${KILLS} kills of ${PROCESSES} processes`,
  { timeout: 180_000 + KILLS * 30_000 },
  async () => {
    const live = await liveHousehold({ pubsubBy: 'pull' });
    const { home, slack, env } = live;
    home.google.onNotification(({ emailAddress }) => live.notify(emailAddress));
    const world = await prepare(home);
    const { dovecot, relay, smtp, bank } = world;
    const random = seeded(SEED);
    const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
    const faultOr = (rate: number) => (random() < rate ? pick(FAULTS) : null);
    const seen = new Set<string>();
    home.google.faults.choose((operation) => {
      seen.add(operation);
      return faultOr(operation === 'send' ? 3 * FAULT_RATE : FAULT_RATE);
    });
    let isCalm = false;
    const spoil = <T>(moment: string | undefined, rate: number, faults: readonly T[]) => {
      if (moment) seen.add(moment);
      return !isCalm && random() < rate ? pick(faults) : null;
    };
    // One step takes many commands.
    relay.faultFor = (command) =>
      spoil({ LIST: 'history', 'UID FETCH': 'get', APPEND: 'send' }[command], FAULT_RATE / 4, [
        'drop',
        'lost_reply',
      ] as const);
    smtp.faultFor = () => spoil('send', 2 * FAULT_RATE, [451, 'lost_reply'] as const);
    bank.faultFor = () => spoil('pull', FAULT_RATE, [500, 'html', 'drop'] as const);
    let lostPosts = 0;
    slack.faults.choose((operation) => {
      seen.add(operation);
      const fault = faultOr(FAULT_RATE);
      if (operation === 'post' && (fault === 'lost_reply' || fault === '500_after_acting')) lostPosts += 1;
      return fault;
    });

    const start = () => spawnService({ ...env, RENEWALS_POLL_SECONDS: '1' });
    const services = await Promise.all(Array.from({ length: PROCESSES }, start));
    onTestFinished(async () => {
      await Promise.all(services.map((service) => service.kill()));
    });
    const cardsOf = ({ vendor }: Story) =>
      slack.shownTo('channel').filter(({ text }) => text.includes(`${vendor} is raising`));

    const isFolded = async ({ vendor }: Story) => {
      const bill = await home.db.bill.findFirst({ where: { vendor } });
      const where = { billId: bill?.id ?? '', memberId: null, foldedInto: { not: null } };
      return (await home.db.message.count({ where })) > 0;
    };

    // A press is repeated only until it is acknowledged, so one that is then lost shows as a decision left open.
    const unpressed = new Set(STORIES);
    async function pressWhatIsShown() {
      for (const story of unpressed) {
        const card = cardsOf(story).at(-1);
        if (!card && isCalm && (await isFolded(story))) {
          await answerOffTheChat(home, story);
          unpressed.delete(story);
        }
        if (!card) continue;
        await slack.attach(pick(services).url);
        seen.add('press');
        const acknowledged =
          card.buttons.length === 0 ||
          (await slack.press(story.owner, card, story.choice).then(
            () => true,
            () => false,
          ));
        if (acknowledged) unpressed.delete(story);
      }
    }

    async function killDuring(story: Story) {
      const moment = pick(MOMENTS.filter((each) => each !== 'send' || story.choice === 'Cancel'));
      const deadline = Date.now() + LONGEST_WAIT_MS;
      const killed = new AbortController();
      seen.clear();
      await letAnHourPass(home);
      await deliver(world, story);
      const pressing = (async () => {
        while (!killed.signal.aborted) await pressWhatIsShown().then(() => pause(50));
      })();
      while (!seen.has(moment) && Date.now() < deadline) await pause(2);
      await pause(random() ** 2 * 150);
      const victim = Math.floor(random() * PROCESSES);
      await services[victim]!.kill();
      killed.abort();
      await pressing;
      services[victim] = await start();
    }

    for (const story of STORIES) await killDuring(story);
    const underFire = {
      presses: STORIES.length - unpressed.size,
      sends: home.google.calls('send').length + smtp.taken.length,
    };
    // Kills that stopped all work would prove nothing.
    expect(underFire.presses).toBeGreaterThanOrEqual(KILLS / 5);

    // The services calm down. Calls that hang are cut off, and no job sits out a long pause.
    home.google.faults.clear();
    slack.faults.clear();
    isCalm = true;
    await Promise.all(services.map((service) => service.kill()));
    services.splice(0, PROCESSES, ...(await Promise.all(Array.from({ length: PROCESSES }, start))));
    const unfinished = async () => {
      await home.run('jobs retry');
      await pressWhatIsShown();
      return {
        presses: unpressed.size,
        lines: bank.accounts[0]!.lines.length - (await home.db.statementRow.count()),
        decisions: await home.db.decision.count({
          where: { state: 'open', findings: { none: { kind: 'manual_step' } } },
        }),
        mails: await home.db.action.count({ where: { state: { in: ['planned', 'sending', 'unknown'] } } }),
        posts: (await home.db.message.count({ where: { waiting: true } })) + (await home.db.staleVendor.count()),
      };
    };
    bank.requests.length = 0;
    await pullAgain(home);
    await expect
      .poll(unfinished, { timeout: 120_000, interval: 250 })
      .toEqual({ presses: 0, lines: 0, decisions: 0, mails: 0, posts: 0 });

    expect(await ledgerOf(home)).toEqual(await undisturbedLedger());
    let asked = 0;
    for (const story of STORIES) {
      const { vendor, owner, choice } = story;
      const recipient = `billing@${vendor.toLowerCase()}.example`;
      const sent = [...(await home.sentBy('Alex')), ...smtp.taken].filter(({ to }) => to === recipient).length;
      const copies = dovecot.mailsIn(addressOf('Sam'), 'Sent').filter(({ raw }) => raw.includes(`To: ${recipient}`));
      expect(copies.length, vendor).toBeLessThanOrEqual(sent);
      const wasAsked = (await home.db.finding.count({ where: { kind: 'manual_step', bill: { vendor } } })) > 0;
      asked += Number(wasAsked);
      expect(sent, vendor).toBeLessThanOrEqual(choice === 'Cancel' ? 1 : 0);
      expect(sent === 1 || wasAsked, vendor).toBe(choice === 'Cancel');
      const { noticeGivenOn } = (await home.json(`show ${vendor}`)).term;
      expect(noticeGivenOn !== null, vendor).toBe(sent === 1 && !wasAsked);
      expect(
        cardsOf(story).some(({ text }) => text.includes(`${owner} chose ${choice}`)) || (await isFolded(story)),
        vendor,
      ).toBe(true);
    }
    // A card may repeat only after a post whose reply was lost, to a fault or with its process.
    const repeats = STORIES.flatMap((story) => cardsOf(story).slice(1)).length;
    expect(repeats).toBeLessThanOrEqual(lostPosts + KILLS);
    if (process.env['FAULT_KILLS']) console.log({ underFire, lostPosts, repeatedCards: repeats, ownersAsked: asked });
  },
);
