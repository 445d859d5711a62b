import { z } from 'zod';
import { plainCard } from '../cards/blocks.js';
import { localCard, localForm } from '../cards/local-card.js';
import { pressSchema } from '../cards/card-schemas.js';
import type { Press } from '../ports/card.js';
import { findBill } from '../ledger/bills/bills.js';
import { readLedger } from '../ledger/ledger.js';
import { memberByChatId } from '../ledger/members/members.js';
import type { Services } from '../ledger/services.js';
import type { ChatSurface } from '../ports/chat.js';
import { reviewOverdue } from '../review/review.js';
import { BillNames } from '../talk/bill-names.js';
import { Refusal } from '../values/refusal.js';
import { checkInput } from './check-input.js';
import type { Call, Reply } from './command.js';
import { matchCommand, parseWords, splitWords } from './parse-words.js';
import { runCommand } from './run-command.js';
import { commandsFor } from './table.js';
import { converse, type Place } from './talk/converse.js';
import { hasFlags, isSentence } from './talk/exact-command.js';
import { remember, type Turn } from './talk/memory.js';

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
    const ledger = await readLedger(services);
    const member = await memberByChatId(ledger, user.surface, user.id);
    if (!member) {
      return refusalReply(
        `You are not a member here. An admin can add you with: renewals member add NAME --${user.surface} ${user.id}`,
      );
    }
    const { locale } = ledger.household;
    const { card, form, ...reply } = await work({ services, member, surface: user.surface });
    return { ...reply, card: localCard(card, locale), ...(form && { form: localForm(form, locale) }) };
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

/** A reply that the whole channel may read says so. */
export type ChatReply = Reply & { isForAll?: boolean };

function refusalIn(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** The command's reply where the words are one. Where they are not, why they would be refused as one. */
async function runIfExact(call: Call, text: string, mentions: readonly Mention[]): Promise<Reply | Refusal | null> {
  const { services, member, surface } = call;
  if (hasFlags(text)) return runCommand(call, pressOf(call, text, mentions));
  let press: Press;
  try {
    press = pressOf(call, text, mentions);
    const command = commandsFor(surface, services.providers).find(({ name }) => name === press.command);
    if (command) checkInput(command, press.input);
  } catch (error) {
    return refusalIn(error);
  }
  const typed = press.input['bill'];
  const bill =
    typeof typed === 'string' ? await findBill(await readLedger(services), member, typed).catch(refusalIn) : null;
  const isWholeName = (words: string): boolean =>
    bill !== null && !(bill instanceof Refusal) && new BillNames([bill]).isWholeName(words);
  if (isSentence(press, text, isWholeName)) return null;
  return runCommand(call, press).catch((error: unknown) => {
    if (bill instanceof Refusal || press.command === 'help') return refusalIn(error);
    throw error;
  });
}

/** The text after `/renewals`, or of a message to the bot. An exact command runs, and other words change nothing. */
export function answerText(
  services: Services,
  user: ChatUser,
  text: string,
  mentions: readonly Mention[] = [],
  place: Place = {},
): Promise<ChatReply> {
  return asMember(services, user, async (call): Promise<ChatReply> => {
    const exact = await runIfExact(call, text, mentions);
    if (exact && !(exact instanceof Refusal)) {
      await remember(call, turnOf(exact));
      return exact;
    }
    await reviewOverdue(services);
    const commands = commandsFor(call.surface, services.providers);
    const { card, isForAll, isUnclear } = await converse(call, commands, text, place);
    const startsAsCommand = commands.some(
      ({ name }) => text.trim().toLowerCase().split(/\s+/)[0] === name.split(' ')[0],
    );
    if (exact && isUnclear && startsAsCommand) throw exact;
    return { card, data: null, isForAll };
  });
}

/** After "show netflix", "it" is Netflix. */
function turnOf({ data }: Reply): Turn | null {
  const bill = z.object({ id: z.string(), vendor: z.string() }).safeParse(data).data;
  return bill ? { billIds: [bill.id] } : null;
}

/** The bill of the card that stands at this place in a chat. */
export async function billOfPost(
  { database }: Services,
  surface: ChatSurface,
  reference: { equals: string } | { contains: string },
): Promise<string | undefined> {
  const copy = await database.read.messageCopy.findFirst({
    where: { surface, reference },
    select: { message: { select: { billId: true } } },
  });
  return copy?.message.billId ?? undefined;
}

/** Chats deliver some requests more than once. True only for the first delivery with this key. */
export function isFirstDelivery({ database }: Services, key: string): Promise<boolean> {
  return database.write(async ({ db }) => {
    if (await db.handledRequest.findUnique({ where: { key } })) return false;
    await db.handledRequest.create({ data: { key, at: new Date() } });
    return true;
  });
}
