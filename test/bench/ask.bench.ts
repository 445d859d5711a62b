import type { Writing } from '../../src/ledger/ledger.js';
import { actingMember } from '../../src/ledger/members/members.js';
import { issueToken } from '../../src/ledger/members/tokens.js';
import { percentile, type Figure } from './figure.js';
import { latencyFigure, withLargeService } from './large-service.js';

const GOAL_MS = 200;
const ROUNDS = 5;

/** Each with what its answer must hold. */
const QUESTIONS: [string, RegExp][] = [
  ['how much is bardelfinia', /It costs/],
  ['wen is bardelfnia due', /The next payment/],
  ['last day to cancel bardelfinia', /The last day/],
  ['who pays for bardelfinia', /It is /],
  ['cancel bardelfinia please', /Nothing has changed/],
  ['what is due next week', /Together/],
  ['what renews before christmas', /Together/],
  ['how much do we spend a month', /Together/],
  ['how much is the garden', /Together/],
  ['what does Sam pay', /Sam pays/],
  ['what did we spend last month', /Paid in/],
  ['what did we spend last year', /Paid from/],
  ['totals by member', /Totals by member/],
  ['totals by month', /Month by month/],
  ['the dearest', /The dearest is/],
  ['what has gone up', /up from/],
  ['what have we saved', /Saved/],
  ['what needs deciding', /open decisions/],
  ['add hulu 7.99 a month', /Add Hulu/],
  ['flurble the wotsit', /did not understand/],
];

async function signIn(writing: Writing) {
  const { id: memberId } = await actingMember(writing, undefined);
  return `renewals=${(await issueToken(writing, { purpose: 'session', memberId })).token}`;
}

async function timed(url: string, cookie = '') {
  const start = performance.now();
  const body = await (await fetch(url, { headers: { cookie } })).text();
  return { ms: performance.now() - start, body };
}

/** Through the page's box, with no model and no warm-up. */
export default function ask(): Promise<Figure[]> {
  return withLargeService(signIn, async ({ url, bareUrl, size }, cookie) => {
    const runs = [];
    for (let round = 0; round < ROUNDS; round += 1) {
      for (const [question, answer] of QUESTIONS) {
        const { ms, body } = await timed(`${url}/ask?q=${encodeURIComponent(question)}`, cookie);
        if (!answer.test(body)) throw new Error(`"${question}" was not answered.`);
        runs.push({ question, ms, bytes: body.length, bareMs: (await timed(`${bareUrl}/${body.length}`)).ms });
      }
    }
    const times = runs.map(({ ms }) => ms);
    const name = `${QUESTIONS.length} questions, ${ROUNDS} times each, at ${size.bills} bills and ${size.charges} charges`;
    const figure = latencyFigure(
      name,
      times,
      runs.map(({ bareMs }) => bareMs),
      percentile(
        runs.map(({ bytes }) => bytes),
        0.5,
      ),
    );
    const slowest = runs.slice(QUESTIONS.length).toSorted((a, b) => b.ms - a.ms)[0]!;
    const measured = `${figure.measured}; once warm, at most ${slowest.ms.toFixed(0)} ms, for "${slowest.question}"`;
    return [{ ...figure, measured, goal: `p95 under ${GOAL_MS} ms`, met: percentile(times, 0.95) < GOAL_MS }];
  });
}
