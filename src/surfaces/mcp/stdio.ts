import { finished } from 'node:stream/promises';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { assistantName, type Assistant } from '../../ledger/members/assistants.js';
import { readLedger, type LedgerStore } from '../../ledger/ledger.js';
import { memberById } from '../../ledger/members/members.js';
import { Refusal } from '../../values/refusal.js';
import { createServer } from './server.js';

/** Serves until standard input ends or `stopped` resolves. With no token to say otherwise, it only ever advises. */
export async function serveOverStdio(
  store: LedgerStore,
  { memberId, name }: { memberId: string; name: string | undefined },
  stopped: Promise<unknown>,
): Promise<void> {
  const caller = async (): Promise<Assistant> => {
    const member = await memberById(await readLedger(store), memberId);
    if (member.leftAt) throw new Refusal('The member whom this assistant speaks for has left.');
    return { member, scope: 'advise', name: assistantName(member, name) };
  };
  const onerror = (error: unknown): void => store.log.warn({ err: error }, 'An MCP message was not served');
  const connection = serveStdio(() => createServer(store, 'advise', caller), { onerror });
  await Promise.race([finished(process.stdin).catch(onerror), stopped]);
  await connection.close();
}
