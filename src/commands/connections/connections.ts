import { z } from 'zod';
import { buttons, note, plainCard, text } from '../../cards/blocks.js';
import { pageOf } from '../../cards/paging.js';
import { reconnectButton, remedyToType, troublesOf, type Trouble } from '../../intake/connections/standing.js';
import { connectionOf, kindOf, providerOf, type ConnectionKind } from '../../ledger/connections.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import { maySee } from '../../ledger/members/viewer.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import type { Block } from '../../ports/card.js';
import { formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { dateInZone, timeInZone } from '../../values/time-zones.js';
import { defineCommand, type Call } from '../command.js';
import { flag, line, pageField, pageFor } from '../fields.js';
import { disconnectReply } from './change.js';
import { connectCommand } from './connect.js';
import { mailboxToChange, visibleMailboxes } from './mailboxes.js';

export interface ConnectionHealth {
  id: string;
  name: string;
  kind: ConnectionKind;
  provider: string;
  owner: string;
  private: boolean;
  status: 'ok' | 'failing' | 'revoked';
  workedAt: string | null;
  problem: string | null;
  remedy: string | null;
}

export interface Standing {
  row: Rows.Connection;
  kind: ConnectionKind;
  owner: string;
  status: ConnectionHealth['status'];
  troubles: Trouble[];
}

export const STATUS_WORDS = { ok: 'Working', failing: 'Failing', revoked: 'Needs reconnecting' };
const connectionField = line('its name or id, or the start of its name');

async function visibleConnections({ db }: Ledger, viewer: Member): Promise<Rows.Connection[]> {
  return (await db.connection.findMany({ orderBy: { name: 'asc' } })).filter((row) => maySee(viewer, row));
}

export async function standings(services: Services, ledger: Ledger, viewer: Member): Promise<Standing[]> {
  const nameOf = await memberNames(ledger);
  return Promise.all(
    (await visibleConnections(ledger, viewer)).map(async (row): Promise<Standing> => {
      const troubles = await troublesOf(services, ledger, row);
      const status = row.revokedAt ? 'revoked' : troubles.some(({ isGrave }) => isGrave) ? 'failing' : 'ok';
      return { row, kind: kindOf(services, row), owner: nameOf(row.ownerId), status, troubles };
    }),
  );
}

function healthOf(services: Services, { row, kind, owner, status, troubles: [trouble] }: Standing): ConnectionHealth {
  return {
    id: row.id,
    name: row.name,
    kind,
    provider: row.provider,
    owner,
    private: row.isPrivate,
    status,
    workedAt: row.workedAt?.toISOString() ?? null,
    problem: trouble?.problem ?? null,
    remedy: trouble ? remedyToType(services, row, trouble) : null,
  };
}

/** As this member can act on it. */
export function remedyFor({ services, member, surface }: Call, { row, owner }: Standing, trouble: Trouble): string {
  if (surface === 'terminal') return remedyToType(services, row, trouble);
  return trouble.reconnects && row.ownerId !== member.id ? `${trouble.remedy} Only ${owner} can.` : trouble.remedy;
}

function troubleBlocks(call: Call, standing: Standing): Block[] {
  const { row, troubles } = standing;
  const mayMend = row.ownerId === call.member.id && troubles.some(({ reconnects }) => reconnects);
  return [
    ...troubles.map((trouble) => note(`${row.name}: ${trouble.problem} ${remedyFor(call, standing, trouble)}`)),
    ...buttons(mayMend && reconnectButton(call.services, row)),
  ];
}

/** Undefined where none goes by that. */
async function findConnection(ledger: Ledger, member: Member, typed: string): Promise<Rows.Connection | undefined> {
  const visible = await visibleConnections(ledger, member);
  const start = typed.toLowerCase();
  const exact = visible.filter(({ id, name }) => id === start || name.toLowerCase() === start);
  const candidates = exact.length > 0 ? exact : visible.filter(({ name }) => name.toLowerCase().startsWith(start));
  const own = exact.filter(({ ownerId }) => ownerId === member.id);
  if (own.length === 1) return own[0];
  if (candidates.length > 1)
    throw new Refusal(`Say which: ${candidates.map(({ id, name }) => `${name} (${id})`).join(' or ')}.`);
  return candidates[0];
}

const noSuchConnection = (typed: string): Refusal =>
  new Refusal(`There is no connection "${typed}". "connections" lists them.`);

export const connectionsCommand = defineCommand({
  name: 'connections',
  summary: 'Show each mailbox, calendar and bank feed: when it last worked, and what to do about it',
  who: 'member',
  input: z.object({ page: pageField }),
  async run(call, { page }) {
    const ledger = await readLedger(call.services);
    const { timezone } = ledger.household;
    const all = await standings(call.services, ledger, call.member);
    const { items, footer } = pageOf(all, pageFor(call, page), { command: 'connections', input: {} });
    const rows = items.map(({ row: { name, isPrivate, workedAt: at }, kind, owner, status }) => {
      const worked = at ? `${formatDate(dateInZone(at, timezone))} ${timeInZone(at, timezone)}` : 'not yet';
      return { cells: [isPrivate ? `${name} (private)` : name, kind, owner, STATUS_WORDS[status], worked] };
    });
    const table: Block = { type: 'table', columns: ['Connection', 'Kind', 'Owner', 'State', 'Last worked'], rows };
    const blocks = [
      rows.length > 0 ? table : text('Nothing is connected. "help connect" lists the ways.'),
      ...items.flatMap((standing) => troubleBlocks(call, standing)),
      ...footer,
    ];
    return { card: { title: 'Connections', blocks }, data: all.map((standing) => healthOf(call.services, standing)) };
  },
});

export const reconnectCommand = defineCommand({
  name: 'reconnect',
  summary: 'Sign in again to a connection of yours, which then catches up',
  who: 'member',
  arguments: ['connection...'],
  input: z.object({
    connection: connectionField,
    passwordStdin: flag('read the password from standard input'),
    tokenStdin: flag('read the token from standard input'),
    noBrowser: flag('only print the address to open'),
  }),
  async run(call, { connection: typed, ...flags }) {
    const { services, member } = call;
    const row = await findConnection(await readLedger(services), member, typed);
    if (!row) throw noSuchConnection(typed);
    if (row.ownerId !== member.id) throw new Refusal(`Only its owner can sign in to ${row.name} again.`);
    const provider = providerOf(services, row);
    const command = connectCommand(provider);
    const again = provider.signIn.again?.(connectionOf(services, row));
    return command.run(call, command.input.parse({ ...flags, ...again, private: row.isPrivate }));
  },
});

const LEFT_BEHIND = {
  bank: "Its lines and bills stay, until you undo them among your imports. Withdraw the token at the feed's own site.",
  calendar: 'The entries that are in it stay, and no longer follow their bills.',
};

export const disconnectCommand = defineCommand({
  name: 'disconnect',
  summary: 'Stop using a mailbox, calendar or bank feed, and delete its password or token',
  who: 'member',
  arguments: ['connection...'],
  input: z.object({
    connection: connectionField,
    forget: flag("also delete all that was read from it, or a calendar's entries"),
  }),
  async run(call, { connection: typed, forget = false }) {
    const { services, member } = call;
    const ledger = await readLedger(services);
    // A mailbox that was disconnected before can still be forgotten.
    const wasMailbox = (await visibleMailboxes(ledger, member)).some(({ id, key }) =>
      [id, key].includes(typed.toLowerCase()),
    );
    if (wasMailbox) return disconnectReply(call, await mailboxToChange(ledger, member, typed), forget);
    const row = await findConnection(ledger, member, typed);
    if (!row) throw noSuchConnection(typed);
    const kind = kindOf(services, row);
    if (kind === 'mailbox') return disconnectReply(call, await mailboxToChange(ledger, member, row.id), forget);
    if (row.ownerId !== member.id && !member.isAdmin)
      throw new Refusal(`Only its owner or an admin may change ${row.name}.`);
    const { disconnectOther } = await import('../../intake/connections/disconnect.js');
    const { isClean } = await disconnectOther(services, row, { memberId: member.id, forget });
    const forgotten = {
      bank: "Its lines are deleted, with the bills that rested on them alone. Withdraw the token at the feed's own site.",
      calendar: isClean
        ? 'My entries are taken out of it.'
        : 'It could not be reached, so remove my entries from it by hand.',
    };
    const card = plainCard(`${row.name} is disconnected`, forget ? forgotten[kind] : LEFT_BEHIND[kind]);
    return { card, data: { name: row.name, forgotten: forget } };
  },
});
