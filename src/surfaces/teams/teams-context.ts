import type { ChatUser } from '../../commands/from-chat.js';
import type { Reply } from '../../commands/command.js';
import { readLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { WorkInHand } from '../chat/work-in-hand.js';
import { isPersonal, type Account, type Incoming } from './activity.js';
import { drawCard, type Place } from './adaptive-card.js';
import { addressOf, memberOf } from './addresses.js';
import type { Connector, Outgoing } from './connector.js';
import { drawForm } from './form-card.js';
import type { TeamsChat } from './teams-chat.js';

/** What answering a request from Teams takes. */
export interface TeamsContext {
  services: Services;
  connector: Connector;
  chat: TeamsChat;
  work: WorkInHand;
}

export const CANNOT_MESSAGE =
  'I answer in private, and cannot message you yet. Add the Renewals app for yourself, under Apps, and ask again in its chat.';

/** By whichever of the person's two ids the household knows. */
export async function chatUser({ services }: TeamsContext, account: Account): Promise<ChatUser> {
  const member = await memberOf(await readLedger(services), account);
  return { surface: 'teams', id: member?.teamsId ?? account.id };
}

export function drawReply({ card, form }: Reply, place: Place): Outgoing {
  return form ? { title: form.title, card: drawForm(form, place) } : { title: card.title, card: drawCard(card, place) };
}

/** Into the sender's own chat with the bot, wherever they asked. False where that is closed to it. */
export async function replyPrivately(
  { connector, chat }: TeamsContext,
  activity: Incoming,
  message: Outgoing,
): Promise<boolean> {
  if (!isPersonal(activity)) return (await chat.toPerson(activity.from, message, addressOf(activity))) !== null;
  await connector.send(addressOf(activity), message);
  return true;
}
