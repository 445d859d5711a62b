import { z } from 'zod';
import { plainCard, plainText } from '../../cards/blocks.js';
import { formSchema } from '../../cards/card-schemas.js';
import type { Reply } from '../../commands/command.js';
import { answerPress, type ChatUser } from '../../commands/from-chat.js';
import { withAnswers } from '../chat/form-answers.js';
import { inTime } from '../chat/in-time.js';
import { storeSlowPress } from '../chat/slow-presses.js';
import { adoptStrayCard, presentCard } from '../chat/stray-cards.js';
import { isPersonal, type Incoming } from './activity.js';
import { drawCard, type AdaptiveCard, type Place } from './adaptive-card.js';
import { addressOf } from './addresses.js';
import type { Outgoing } from './connector.js';
import { answersTo, drawRefusedForm } from './form-card.js';
import { referenceTo } from './teams-chat.js';
import { CANNOT_MESSAGE, chatUser, drawReply, replyPrivately, type TeamsContext } from './teams-context.js';
import { withoutMarkdown } from './teams-text.js';

/** Teams gives up on an invoke after about ten seconds, and may then send it again. */
const ANSWER_WITHIN_MS = 4000;
const LONGEST_NOTICE = 400;
const ADAPTIVE_CARD = 'application/vnd.microsoft.card.adaptive';
const WORKING = 'Working on it. The answer will come in your chat with Renewals.';

const buttonData = z
  .looseObject({
    renewals: z.object({
      place: z.string().optional(),
      messageId: z.string().optional(),
      press: z.unknown().optional(),
      form: formSchema.optional(),
    }),
  })
  .catch({ renewals: {} });

const invokeValue = z
  .object({ trigger: z.string().optional(), action: z.object({ data: buttonData }).optional(), data: buttonData })
  .catch({ data: { renewals: {} } });

/** One line that only the presser sees, under the card. A refusal too must have the status 200. */
function notice(words: string): object {
  return { statusCode: 200, type: 'application/vnd.microsoft.activity.message', value: withoutMarkdown(words) };
}

function dialog(card: AdaptiveCard): object {
  const value = {
    title: 'Renewals',
    width: 'medium',
    height: 'large',
    card: { contentType: ADAPTIVE_CARD, content: card },
  };
  return { task: { type: 'continue', value } };
}

/** The reply's words, where it is no more than a few. */
function briefly({ card, form }: Reply): string | null {
  const lines = card.blocks.flatMap((block) =>
    block.type === 'text' && !block.line.some((span) => typeof span === 'object' && 'link' in span)
      ? [plainText(block.line)]
      : [],
  );
  const words = `${card.title.replace(/\.$/, '')}: ${lines.join(' ')}`;
  return !form && lines.length === card.blocks.length && words.length <= LONGEST_NOTICE ? words : null;
}

async function respond(
  context: TeamsContext,
  activity: Incoming,
  place: Place,
  reply: Reply,
  drawn: Outgoing,
  isForm: boolean,
): Promise<object> {
  if (place === 'dialog') return dialog(drawn.card);
  const brief = briefly(reply);
  if (place === 'reply' && (isForm || !reply.failed || !brief)) {
    // The card in the response lasts only on this device.
    if (activity.replyToId)
      void context.work.add(context.connector.update(addressOf(activity), activity.replyToId, drawn));
    return { statusCode: 200, type: ADAPTIVE_CARD, value: drawn.card };
  }
  if (brief || reply.shownOnCard) return notice(brief ?? 'Done.');
  const sending = replyPrivately(context, activity, drawn);
  void context.work.add(sending);
  const sent = await inTime(
    sending.catch(() => false),
    ANSWER_WITHIN_MS,
  );
  return notice(sent ? (sent.value ? 'The answer is in your chat with Renewals.' : CANNOT_MESSAGE) : WORKING);
}

/** Where the card stands, if the outbox does not know that. */
async function strayReference({ services }: TeamsContext, activity: Incoming): Promise<string | null> {
  const activityId = activity.replyToId;
  if (!activityId) return null;
  // A press names the card's thread and a post names its channel, so only the activity's id is compared.
  const where = { surface: 'teams', reference: { contains: JSON.stringify(activityId) } };
  const isKnown = (await services.database.read.messageCopy.count({ where })) > 0;
  return isKnown ? null : referenceTo({ ...addressOf(activity), activityId });
}

async function takeInIfStray(context: TeamsContext, activity: Incoming, user: ChatUser, press: unknown): Promise<void> {
  const reference = await strayReference(context, activity);
  if (reference) await adoptStrayCard(context.services, user, press, { reference, isDirect: isPersonal(activity) });
}

/** Shows a post in the channel as it stands now. Nothing may be decided without a click. */
async function refresh(context: TeamsContext, activity: Incoming, messageId: string | undefined): Promise<object> {
  const reference = messageId === undefined ? null : await strayReference(context, activity);
  const card =
    messageId && (await presentCard(context.services, messageId, reference ? { surface: 'teams', reference } : null));
  return card
    ? { statusCode: 200, type: ADAPTIVE_CARD, value: drawCard(card, 'post') }
    : notice('This card is up to date.');
}

/** A press or a submitted form, on a card or in a dialog. Gives the body of the response, or null for any other invoke. */
export async function onInvoke(context: TeamsContext, activity: Incoming): Promise<object | null> {
  const inDialog = activity.name === 'task/fetch' || activity.name === 'task/submit';
  if (!inDialog && activity.name !== 'adaptiveCard/action') return null;
  const value = invokeValue.parse(activity.value);
  const data = value.action?.data ?? value.data;
  if (value.trigger === 'automatic' || data.renewals.messageId)
    return refresh(context, activity, data.renewals.messageId);
  const { form, place: drawnAs } = data.renewals;
  // A private reply replaces what was pressed, so Teams' word that a chat is shared outweighs the button's.
  const place = inDialog ? 'dialog' : drawnAs === 'reply' && isPersonal(activity) ? 'reply' : 'post';
  const answers = form ? answersTo(form, data) : {};
  const press = form ? withAnswers(form.press, answers) : data.renewals.press;
  const draw = (reply: Reply, as: Place): Outgoing =>
    form && reply.failed
      ? { title: form.title, card: drawRefusedForm(form, as, answers, reply.card) }
      : drawReply(reply, as);

  const user = await chatUser(context, activity.from);
  const answered = answerPress(context.services, user, press);
  if (place === 'post') void context.work.add(answered.then(() => takeInIfStray(context, activity, user, press)));
  const early = await inTime(answered, ANSWER_WITHIN_MS);
  if (early)
    return respond(
      context,
      activity,
      place,
      early.value,
      draw(early.value, inDialog ? 'dialog' : 'reply'),
      form !== undefined,
    );

  // Sending a form twice is not harmless, as pressing twice is, so a form is not kept for after a crash.
  const late = form ? { answered } : await storeSlowPress(context.services, user, press, answered);
  void context.work.add(late.answered.then((reply) => replyPrivately(context, activity, draw(reply, 'reply'))));
  return inDialog ? dialog(drawCard(plainCard('One moment', WORKING), 'dialog')) : notice(WORKING);
}
