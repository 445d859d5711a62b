import { plainCard } from '../cards/blocks.js';
import { pressSchema } from '../cards/card-schemas.js';
import type { Press } from '../ports/card.js';
import { readLedger } from '../ledger/ledger.js';
import { memberByChatId } from '../ledger/members/members.js';
import type { Services } from '../ledger/services.js';
import type { ChatSurface } from '../ports/chat.js';
import { Refusal } from '../values/refusal.js';
import type { Call, Reply } from './command.js';
import { matchCommand, parseWords, splitWords } from './parse-words.js';
import { runCommand } from './run-command.js';
import { commandsFor } from './table.js';

const LONGEST_MESSAGE = 4000;

export interface ChatUser {
  surface: ChatSurface;
  id: string;
}

/** Somebody mentioned in a message. The surface leaves their chat id in the text, in place of the mention. */
export interface Mention {
  id: string;
  name: string | null;
}

export function refusalReply(message: string): Reply {
  return { card: plainCard('That did not work', message), data: { error: message }, failed: true };
}

/** Finds the member behind a chat user and runs `work` as them. Never throws: whatever goes wrong becomes the reply. */
export async function asMember(
  services: Services,
  user: ChatUser,
  work: (call: Call) => Promise<Reply>,
): Promise<Reply> {
  try {
    const member = await memberByChatId(await readLedger(services), user.surface, user.id);
    if (!member) {
      return refusalReply(
        `You are not a member of this household. An admin can add you with: renewals member add NAME --${user.surface} ${user.id}`,
      );
    }
    return await work({ services, member, surface: user.surface });
  } catch (error) {
    if (error instanceof Refusal) return refusalReply(error.message);
    services.log.error({ err: error }, 'A command from chat failed');
    return refusalReply("Something failed on my side, and the cause is in the service's log. Please try again.");
  }
}

/** A button or a submitted form. `value` is whatever came over the wire. */
export function answerPress(services: Services, user: ChatUser, value: unknown): Promise<Reply> {
  return asMember(services, user, (call) => {
    const press = pressSchema.safeParse(value);
    if (!press.success) throw new Refusal('That button is not one of mine. "decisions" shows what is open.');
    return runCommand(call, press.data);
  });
}

function pressOf({ surface, services }: Call, text: string, mentions: readonly Mention[]): Press {
  if (text.length > LONGEST_MESSAGE) throw new Refusal(`A command can be ${LONGEST_MESSAGE} characters long at most.`);
  const words = splitWords(text);
  if (/^\/?renewals$/i.test(words[0] ?? '')) words.shift();
  const { command, rest } = matchCommand(
    commandsFor(surface, services.providers),
    words.length > 0 ? words : ['upcoming'],
  );
  const mentioned = mentions.find(({ id }) => rest.includes(id));
  if (command.name !== 'member add' || !mentioned || rest.includes(`--${surface}`)) {
    return { command: command.name, input: parseWords(command, rest, true) };
  }
  // Everywhere else a chat id names a member. Here the person is not one yet, so it gives their identity.
  const input = parseWords(
    command,
    rest.filter((word) => word !== mentioned.id),
    true,
  );
  return {
    command: command.name,
    input: { ...(mentioned.name ? { name: mentioned.name } : {}), ...input, [surface]: mentioned.id },
  };
}

/** The text after `/renewals`, or of a message to the bot, as plain text. */
export function answerText(
  services: Services,
  user: ChatUser,
  text: string,
  mentions: readonly Mention[] = [],
): Promise<Reply> {
  return asMember(services, user, (call) => runCommand(call, pressOf(call, text, mentions)));
}

/** Chats deliver some requests more than once. True only for the first delivery with this key. */
export function isFirstDelivery({ database }: Services, key: string): Promise<boolean> {
  return database.write(async ({ db }) => {
    if (await db.handledRequest.findUnique({ where: { key } })) return false;
    await db.handledRequest.create({ data: { key, at: new Date() } });
    return true;
  });
}
