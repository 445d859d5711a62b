import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { answerPress, type ChatUser } from '../../commands/from-chat.js';
import type { Reply } from '../../commands/command.js';
import type { Services } from '../../ledger/services.js';
import type { ChatSurface } from '../../ports/chat.js';
import { newId } from '../../platform/ids.js';
import { parseJson } from './parse-json.js';

const storedPress = z.object({ userId: z.string(), press: z.unknown() });

function folderOf({ config }: Services, surface: ChatSurface): string {
  return join(config.dataDir, 'presses', surface);
}

/**
 * A chat wants its acknowledgement within seconds, and a press must be stored first. When the ledger is too busy for
 * that, the press waits in a file until `answered` settles.
 */
export async function storeSlowPress(
  services: Services,
  user: ChatUser,
  press: unknown,
  answered: Promise<Reply>,
): Promise<{ answered: Promise<Reply> }> {
  const folder = folderOf(services, user.surface);
  const path = join(folder, `${Date.now()}-${newId()}.json`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(path, JSON.stringify({ userId: user.id, press }), { mode: 0o600, flush: true });
  return { answered: answered.finally(() => rm(path, { force: true })) };
}

/** Answers the presses that a crash left in files. One that had its effect is like a second click. */
export async function resumeSlowPresses(services: Services, surface: ChatSurface): Promise<void> {
  const folder = folderOf(services, surface);
  for (const name of (await readdir(folder).catch((): string[] => [])).toSorted()) {
    const stored = storedPress.safeParse(parseJson(await readFile(join(folder, name), 'utf8')));
    if (stored.success) await answerPress(services, { surface, id: stored.data.userId }, stored.data.press);
    await rm(join(folder, name), { force: true });
  }
}
