import { fileProposal } from '../../../src/decisions/proposals/proposals.js';
import { writeAndReview } from '../../../src/review/review.js';
import { findBill } from '../../../src/ledger/bills/bills.js';
import { connectGmail } from '../google/connect.js';
import { addressOf, testHousehold, type TestHousehold } from '../household.js';
import { buildMail } from '../mail-builder.js';
import { answerTo, priceChange, receipt, receipts, statement, trialEnding } from '../vendor-mails.js';

const FIRST_DAY = '2026-03-01';
/** A Monday, so that a digest has gone out. */
export const TODAY = '2026-03-02';
/** Alex is the admin, and Kim is Sam's deputy. */
export const OTHERS = ['Alex', 'Kim'];

const PRIVATE_MAILBOX = 'lyrebird@hidden.example';
/** Private too, but Sam has shared its one bill, so the twin has it as well. */
const SECOND_MAILBOX = 'bandicoot@hidden.example';
const WORDS = 'nightjar quokka wombat pangolin axolotl numbat dugong zymurgy lyrebird bandicoot tamarin'.split(' ');
const CENTS = [7771, 9771, 4343, 5353, 61_717, 2147, 8383, 6767, 4747, 3137, 2929];

/** Every name and amount that only Sam may see, as a card or as JSON would write it. */
export const MARKERS = new RegExp(
  [...WORDS, ...CENTS.map((cents) => `(?<![\\w.])${String(cents).replace(/\d\d$/, '\\.?$&')}(?!\\w)`)].join('|'),
  'gi',
);

/** What somebody who suspected a private bill would type. */
export const GUESSES = ['Nightjar', 'quok', 'wombta', 'zymurgy', PRIVATE_MAILBOX];

const monthly = (payee: string, day: string, amount: string) =>
  ['2025-11', '2025-12', '2026-01', '2026-02'].map((month): [string, string, string] => [
    `${month}-${day}`,
    payee,
    `-${amount}`,
  ]);

function mailedStatement(bank: string) {
  const lines = ['CORNER BAKERY', 'CITY TRANSIT', 'BOOK NOOK'].map((payee): [string, string, string] => [
    '2026-02-20',
    payee,
    '-3.00',
  ]);
  const attachments = [{ filename: `${bank}.csv`, contentType: 'text/csv', content: statement(lines) }];
  return buildMail({ from: `post@${bank}.example`, subject: 'Your statement', attachments });
}

async function connectPrivately(home: TestHousehold, address: string, mails: Uint8Array[]) {
  for (const raw of mails) home.google.deliver(address, raw);
  await connectGmail(home.services, home.google, address, { memberId: (await home.member('Sam')).id, isPrivate: true });
}

async function propose(home: TestHousehold, name: string, vendor: string, reason: string) {
  const member = await home.member(name);
  await writeAndReview(home.services, async (writing) => {
    const bill = await findBill(writing, member, vendor);
    await fileProposal(writing, bill, { memberId: member.id, proposer: 'Robin', choice: 'cancel', reason });
  });
}

async function vendorAnswers(home: TestHousehold, address: string, vendor: string, text: string) {
  const sent = (await home.google.sentBy(address)).findLast(({ to }) => to?.includes(vendor))!;
  home.google.deliver(address, answerTo(sent, TODAY, text), { threadId: sent.threadId });
}

/** Quokka, Pangolin and Dugong are shared at first, so the others have had cards and summaries that name them. */
async function whileShared(home: TestHousehold) {
  home.google.deliver(addressOf('Sam'), priceChange('Quokka', FIRST_DAY, ['43.43', '53.53'], '2026-03-18'));
  await home.run('split quokka', 'Sam');
  await home.run('add Dugong --amount 29.29 --every P1Y --next 2026-03-15', 'Sam');
  await home.run('assign dugong Kim', 'Sam');
  await home.run('assign dugong Sam', 'Kim');
  await home.settle();
  await home.run('cancel quokka', 'Kim');
  await home.run('usage quokka --unused', 'Alex');
  await propose(home, 'Alex', 'pangolin', 'Nobody goes to the tamarin evenings.');
}

async function keepSecrets(home: TestHousehold) {
  const sam = (line: string) => home.run(line, 'Sam');
  for (const vendor of ['quokka', 'pangolin', 'dugong']) await sam(`edit ${vendor} --private`);
  // Kim has a music service too.
  await sam('edit quokka --category music');
  await sam('add Wombat --amount 617.17 --every P1Y --next 2026-03-19 --category zymurgy --private');
  await sam('add Tamarin Pass --lead P60D --next 2026-04-20 --private');
  await sam(`import ${home.file(receipt('Axolotl', '2025-11-20', '83.83'), 'axolotl.eml')}`);
  await sam('edit axolotl --private --notice P1M');
  await sam('usage wombat --figure "1 of 50"');
  await sam('rules add keep --vendor Nightjar --ceiling 77.71');
  await sam('rules add keep --category zymurgy --ceiling 47.47');
  await propose(home, 'Sam', 'wombat', 'The zymurgy course is over.');
  home.google.deliver(PRIVATE_MAILBOX, priceChange('Nightjar', TODAY, ['77.71', '97.71'], '2026-03-12'));
  home.google.deliver(PRIVATE_MAILBOX, trialEnding('Tamarin', TODAY, '47.47', '2026-03-09'));
  home.google.deliver(PRIVATE_MAILBOX, receipt('Nightjar', TODAY, '77.71', { authentication: 'fail' }));
  await sam('cancel numbat');
  await sam('negotiate quokka');
  await home.settle();
  await vendorAnswers(home, PRIVATE_MAILBOX, 'numbat', 'Your subscription has been cancelled, as you asked.');
  await vendorAnswers(home, addressOf('Sam'), 'quokka', 'We can offer you a reduced price of $47.47 per month.');
}

/** Two households with one shared history. In the secretive one, Sam also has private bills of every provenance. */
export async function buildHousehold(secretive: boolean) {
  const env = { RENEWALS_SECRET_KEY: 'a-key-that-serves-only-for-tests' };
  const home = await testHousehold({ today: FIRST_DAY, members: ['Alex', 'Sam', 'Kim'], env });
  const secretly = <T>(items: T[]) => (secretive ? items : []);
  const deliver = (name: string, mails: Uint8Array[]) =>
    mails.forEach((raw) => home.google.deliver(addressOf(name), raw));

  deliver('Alex', [...receipts('Streamly', '2026-02-25', 2, '15.49'), mailedStatement('harbourbank')]);
  deliver('Sam', [
    ...receipts('Boxly', '2026-02-14', 2, '4.00'),
    ...secretly([...receipts('Quokka', '2026-02-18', 2, '43.43'), mailedStatement('zymurgybank')]),
  ]);
  await connectPrivately(home, SECOND_MAILBOX, receipts('Papery', '2026-02-08', 2, '8.00'));
  if (secretive) {
    await connectPrivately(home, PRIVATE_MAILBOX, [
      ...receipts('Nightjar', '2026-02-12', 2, '77.71'),
      ...receipts('Numbat', '2026-02-06', 2, '67.67'),
      // The vendor of Alex's bill.
      ...receipts('Streamly', '2026-02-09', 2, '31.37'),
    ]);
  }
  await home.connect('Alex');
  await home.connect('Sam');
  await home.run('edit papery --shared', 'Sam');

  const lines = [
    ...monthly('IRON GYM', '05', '38.00'),
    ...monthly('RIVER WATER', '27', '24.00'),
    ...secretly([
      ...monthly('PANGOLIN CLUB', '11', '21.47'),
      ...monthly('NIGHTJAR', '12', '77.71'),
      ...monthly('NUMBAT', '06', '67.67'),
    ]),
  ];
  await home.run(`import ${home.file(statement(lines), 'joint.csv')} --account Joint`, 'Sam');
  await home.run('add Tunely --amount 9.99 --every P1M --next 2026-03-10 --category music', 'Kim');
  await home.run('split iron', 'Sam');
  await home.run('rules add keep --category music --ceiling 12 --shared', 'Alex');
  await home.import([receipt('Inkwell', '2025-11-03', '3.00')], 'Alex');
  // One at a time, since cards that open in one moment come in any order.
  await home.receive('Alex', priceChange('Streamly', FIRST_DAY, ['15.49', '17.99'], '2026-03-25'));
  await home.receive('Sam', priceChange('Boxly', '2026-02-28', ['4.00', '6.00'], '2026-03-14'));
  await propose(home, 'Alex', 'iron', 'Nobody has been since January.');
  await home.run('token create --scope advise --name Robin', 'Sam');
  if (secretive) await whileShared(home);
  await home.settle();
  await home.goTo(TODAY);

  if (secretive) await keepSecrets(home);
  await home.run('away 2026-03-10 --deputy Kim', 'Sam');
  await home.settle();
  return home;
}

/** Sam's bill left its name on what was said of other bills and to other members, and only then turned private. */
export async function buildOnceShared() {
  const home = await testHousehold({ today: FIRST_DAY, members: ['Alex', 'Sam', 'Kim'] });
  const sam = (line: string) => home.run(line, 'Sam');
  await home.import(
    [...receipts('Quokka', '2026-02-18', 2, '43.43'), ...receipts('Boxly', '2026-02-14', 2, '4.00')],
    'Sam',
  );
  await home.run('add Dugong --amount 617.17 --every P1Y --next 2026-09-15', 'Kim');
  await sam('edit quokka --category music');
  // One card about the overlap stays open, and one is answered.
  for (const [name, vendor] of [
    ['Alex', 'Tunely'],
    ['Kim', 'Songly'],
  ] as const) {
    await home.import([receipt(vendor, FIRST_DAY, '9.99')], name);
    await home.run(`edit ${vendor} --category music`, name);
  }
  await home.settle();
  await home.press(
    home.openCards().find(({ title }) => title.includes('Songly'))!,
    'Keep',
    'Kim',
  );
  // The deputy's Later goes into their digest.
  await sam('away 2026-03-20 --deputy Kim');
  await home.import([priceChange('Quokka', FIRST_DAY, ['43.43', '53.53'], '2026-03-18')], 'Sam');
  await home.settle();
  await home.press(
    home.openCards().find(({ title }) => title.startsWith('Quokka'))!,
    'Later',
    'Kim',
  );
  await home.goTo(TODAY);
  // Its last owner is asked for its notice period.
  await home.goTo('2026-03-08');
  await home.run('assign dugong Sam', 'Kim');
  await home.settle();
  const postedBefore = home.chat.posts.filter(({ to }) => to !== 'Sam').map(({ card }) => card);
  for (const vendor of ['quokka', 'dugong']) await sam(`edit ${vendor} --private`);
  await home.settle();
  return { home, postedBefore };
}

/** The ids of all that belongs to Sam's private bills, by kind. */
export async function privateIds({ db, member }: TestHousehold) {
  const onPrivate = { where: { bill: { isPrivate: true } }, orderBy: { bill: { vendor: 'asc' } } } as const;
  const sam = (await member('Sam')).id;
  const kinds = {
    bill: await db.bill.findMany({ where: { isPrivate: true }, orderBy: { nextDate: 'desc' } }),
    decision: await db.decision.findMany({ ...onPrivate, where: { ...onPrivate.where, state: 'open' } }),
    proposal: await db.proposal.findMany(onPrivate),
    correction: await db.instruction.findMany({ ...onPrivate, where: { ...onPrivate.where, kind: 'edit' } }),
    rule: await db.rule.findMany({ where: { makerId: sam } }),
    import: (await db.import.findMany({ where: { fileName: { contains: 'axolotl' } } })).map(({ batchId }) => ({
      id: batchId,
    })),
    action: await db.action.findMany(onPrivate),
    mailbox: await db.source.findMany({ where: { key: PRIVATE_MAILBOX } }),
  };
  return Object.fromEntries(Object.entries(kinds).map(([kind, rows]) => [kind, rows.map(({ id }) => id)]));
}

/** What the two households have in common, by a name that is the same in both. */
export async function sharedIds({ db }: TestHousehold) {
  const shared = { where: { bill: { isPrivate: false } }, include: { bill: true } } as const;
  const named = (kind: string, rows: { id: string; bill: { vendor: string } }[]) =>
    rows.map(({ id, bill }) => [`${kind} ${bill.vendor}`, id] as const);
  return new Map([
    ...(await db.bill.findMany({ where: { isPrivate: false } })).map(
      ({ id, vendor }) => [`bill ${vendor}`, id] as const,
    ),
    ...(await db.member.findMany()).map(({ id, name }) => [`member ${name}`, id] as const),
    ...named('decision', await db.decision.findMany({ ...shared, where: { ...shared.where, state: 'open' } })),
    ...named('proposal', await db.proposal.findMany(shared)),
    ...(await db.rule.findMany({ where: { makerId: 'first' } })).map(({ id }) => ['rule', id] as const),
    ...(await db.import.findMany({ where: { memberId: 'first' } })).map(({ batchId }) => ['import', batchId] as const),
  ]);
}
