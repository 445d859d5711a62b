import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { TestHousehold } from './household.js';

export type BankLine = [date: string, description: string, amount: string, more?: { id?: string; pending?: boolean }];

const DAY = 86_400;
const epoch = (date: string) => Date.parse(`${date}T12:00:00Z`) / 1000;

/** A SimpleFIN server with its traps: tokens that work once, ids that change, pending lines, and errors under status 200. */
export async function startSimplefin(now: () => Date) {
  let [tokens, relinks] = [0, 0];
  const unclaimed = new Set<string>();
  const bank = {
    accounts: [{ name: 'Everyday', currency: 'USD', lines: [] as BankLine[], stoppedOn: null as string | null }],
    version: 2,
    errors: [] as { code: string; msg: string; conn_id?: string }[],
    /** Each reply has new ids for all its lines. */
    rotatesIds: false,
    requests: [] as { at: Date; query: URLSearchParams }[],
    password: 'p@ss/word-0',
    /** A status, a body for status 200, or no answer. */
    faultFor: (): number | 'html' | 'drop' | null => null,
    relink: () => void (relinks += 1),
    newToken() {
      unclaimed.add(`/simplefin/claim/${(tokens += 1)}`);
      return Buffer.from(`http://${host}/simplefin/claim/${tokens}`).toString('base64');
    },
    connect: (home: TestHousehold, as?: string, more = {}) =>
      home.send('connect bank', { token: bank.newToken(), ...more }, as, 'terminal'),
  };

  function accountSet(query: URLSearchParams) {
    const [start, end] = [Number(query.get('start-date')), Number(query.get('end-date'))];
    const errors =
      end - start > 45 * DAY
        ? [...bank.errors, { code: 'gen.api', msg: 'Requested date range exceeds 45 days' }]
        : bank.errors;
    const accounts = bank.accounts.map(({ name, currency, lines, stoppedOn }, place) => {
      const currentTo = stoppedOn ?? now().toISOString().slice(0, 10);
      const transactions = lines.flatMap(([date, description, amount, more], index) => {
        const id = `TRN-${relinks}-${bank.rotatesIds ? bank.requests.length : 0}-${index}`;
        const isGiven = date <= currentTo && epoch(date) >= start && epoch(date) < end;
        return isGiven ? [{ id, posted: more?.pending ? 0 : epoch(date), amount, description, ...more }] : [];
      });
      const where = bank.version === 2 ? { conn_id: 'CON-1' } : { org: { name: 'Harbour Bank' } };
      return {
        id: `ACT-${relinks}-${place}`,
        name,
        currency,
        'balance-date': epoch(currentTo),
        transactions,
        ...where,
      };
    });
    if (bank.version === 1) return { accounts, errors: errors.map(({ msg }) => msg) };
    return { accounts, errlist: errors, connections: [{ conn_id: 'CON-1', name: 'Harbour Bank' }] };
  }

  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://stand-in');
    if (request.method === 'POST') {
      if (!unclaimed.delete(pathname)) return void response.writeHead(403).end();
      bank.password = `p@ss/word-${tokens}`;
      return void response.end(`http://reader:${encodeURIComponent(bank.password)}@${host}/simplefin`);
    }
    bank.requests.push({ at: now(), query: searchParams });
    const isToday = ({ at }: { at: Date }) => now().getTime() - at.getTime() < DAY * 1000;
    const isAllowed =
      pathname === '/simplefin/accounts' &&
      request.headers.authorization === `Basic ${btoa(`reader:${bank.password}`)}`;
    const fault = !isAllowed ? 403 : bank.requests.filter(isToday).length > 24 ? 429 : bank.faultFor();
    if (fault === 'drop') request.destroy();
    else if (typeof fault === 'number') response.writeHead(fault).end();
    else response.end(fault === 'html' ? '<html>Down for upkeep' : JSON.stringify(accountSet(searchParams)));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(bank, { host, close: () => server.close().closeAllConnections() });
}
