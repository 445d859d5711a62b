import type { Writing } from '../../src/ledger/ledger.js';
import { actingMember } from '../../src/ledger/members/members.js';
import { issueToken } from '../../src/ledger/members/tokens.js';
import { SECTIONS } from '../../src/surfaces/web/paths.js';
import type { Figure } from './figure.js';
import { latencyFigure, withLargeService } from './large-service.js';

const WARM_UPS = 5;
const RUNS = 60;

async function time(url: string, cookie = '') {
  const times: number[] = [];
  let bytes = 0;
  for (let run = 0; run < WARM_UPS + RUNS; run += 1) {
    const start = performance.now();
    const response = await fetch(url, { headers: { cookie } });
    bytes = (await response.arrayBuffer()).byteLength;
    if (response.status !== 200) throw new Error(`${url} answered ${response.status}.`);
    if (run >= WARM_UPS) times.push(performance.now() - start);
  }
  return { times, bytes };
}

async function signIn(writing: Writing) {
  const { id: memberId } = await actingMember(writing, undefined);
  const bill = await writing.db.bill.findFirstOrThrow({ where: { ownerId: memberId, state: 'live' } });
  const session = await issueToken(writing, { purpose: 'session', memberId });
  const feed = await issueToken(writing, { purpose: 'calendar', memberId });
  return { billId: bill.id, cookie: `renewals=${session.token}`, feed: feed.token };
}

export default function pages(): Promise<Figure[]> {
  return withLargeService(signIn, async ({ url, bareUrl, size }, { billId, cookie, feed }) => {
    const paths = {
      ...Object.fromEntries(Object.entries(SECTIONS).map(([path, name]) => [name, path])),
      'One bill': `/bills/${billId}`,
      'A search': '/bills?q=garden',
      'Calendar, next month': '/calendar?month=2027-04',
      'All commands': '/commands',
      'Calendar feed': `/feed/${feed}.ics`,
    };
    const scale = `${size.bills} bills, ${size.charges} charges and ${size.openDecisions} open cards`;
    const figures: Figure[] = [];
    for (const [name, path] of Object.entries(paths)) {
      const { times, bytes } = await time(url + path, cookie);
      figures.push(latencyFigure(`${name}, at ${scale}`, times, (await time(`${bareUrl}/${bytes}`)).times, bytes));
    }
    return figures;
  });
}
