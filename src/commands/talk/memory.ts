import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { hashOf } from '../../platform/ids.js';
import type { Call } from '../command.js';
import { lookupInput } from './lookup.js';

const KEPT_MS = 15 * 60_000;

const turnSchema = z.object({ at: z.number(), query: lookupInput.optional(), billIds: z.array(z.string()) });

/** A member's last question as it was understood, and the bills in its answer. It holds no words of the ledger's. */
export type Turn = Omit<z.output<typeof turnSchema>, 'at'>;

/** A file, since each question in a terminal is a process of its own, and `ask` leaves the ledger alone. */
function pathOf({ services, member, surface }: Call): string {
  return join(services.config.dataDir, 'conversations', `${hashOf(member.id, surface)}.json`);
}

/** With no model, what a script is told does not depend on what it asked before. */
function remembers({ services, surface }: Call): boolean {
  return surface !== 'terminal' || services.model !== null;
}

export async function recall(call: Call): Promise<Turn | undefined> {
  if (!remembers(call)) return undefined;
  try {
    const { at, ...turn } = turnSchema.parse(JSON.parse(await readFile(pathOf(call), 'utf8')));
    return Math.abs(call.services.clock().getTime() - at) < KEPT_MS ? turn : undefined;
  } catch {
    return undefined;
  }
}

/** Null forgets, so that "it" never reaches back past a question that was about something else. */
export async function remember(call: Call, turn: Turn | null): Promise<void> {
  if (!remembers(call)) return;
  const path = pathOf(call);
  try {
    if (!turn) return await rm(path, { force: true });
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, JSON.stringify({ ...turn, at: call.services.clock().getTime() }), { mode: 0o600 });
  } catch (error) {
    call.services.log.debug({ err: error }, 'A question could not be kept for its follow-up');
  }
}
