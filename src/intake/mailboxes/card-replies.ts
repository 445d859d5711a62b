import { plainCard } from '../../cards/blocks.js';
import { answerDecision } from '../../decisions/answer.js';
import type { Ledger, Writing } from '../../ledger/ledger.js';
import { memberById } from '../../ledger/members/members.js';
import { tell } from '../../outbox/messages.js';
import type { Rows } from '../../platform/database/database.js';
import type { StoredMail } from '../../ports/mailbox.js';
import type { OpenedMail } from '../../readers/mail/open-mail.js';
import { decisionById } from '../../review/card/decision.js';
import { outcomeOf } from '../../review/card/outcome.js';
import { publishDecision } from '../../review/card/publish.js';
import { mailedAnswerIn } from '../../talk/mailed-answer.js';
import { formatDate } from '../../values/dates.js';

/** The card that was mailed in this thread, from a member's mailbox to itself. */
export function cardMailedIn({ db }: Ledger, sourceId: string, threadId: string): Promise<Rows.Message | null> {
  return db.message.findFirst({ where: { mailThread: `${sourceId} ${threadId}` }, orderBy: { toldAt: 'desc' } });
}

/**
 * Anybody can write a member's address into From, but only they can put a mail into their Sent folder. Gmail files
 * some incoming mail there by its From alone, so one that failed its checks does not count.
 */
export function isOwnersReply(
  { folder, isAlsoSent }: StoredMail,
  { own, envelope, letter }: OpenedMail,
  address: string,
): boolean {
  const isTyped = !own && !envelope.automatic && !envelope.forwardedBy && envelope.authentication !== 'fail';
  // What they wrote to somebody else about the card is no answer to it.
  const isToRenewals = (letter.to ?? []).some((each) => each.toLowerCase() === address.toLowerCase());
  return (
    (folder === 'sent' || (folder !== 'drafts' && folder !== 'spam' && isAlsoSent === true)) && isTyped && isToRenewals
  );
}

/** Why nothing came of it, or null where it was taken. */
async function take(
  writing: Writing,
  card: Rows.Message,
  member: Rows.Member,
  text: string,
  occasion: string,
): Promise<string | null> {
  const decision = await decisionById(writing, member, card.decisionId ?? '');
  if (!decision) return null;
  const { id, actBy, choices } = decision;
  const answer = mailedAnswerIn(text, writing.today);
  if (!decision.liveBillId)
    return answer?.choice === decision.choice
      ? null
      : `It was settled already. ${(await outcomeOf(writing, decision)) ?? ''}`;
  if (!answer || !choices.includes(answer.choice)) {
    const words = ['Keep', 'Cancel', 'Later', 'Done'].filter((word) =>
      choices.some((each) => each === word.toLowerCase()),
    );
    return `Reply to the card's own mail with just one of these on the first line: ${words.join(', ')}.`;
  }
  const { choice, until } = answer;
  if (until && until <= writing.today) return 'Choose a day after today.';
  if (until && actBy && actBy >= writing.today && until > actBy)
    return `The last day to act is ${formatDate(actBy)}. Choose that day, or one before it.`;
  const outcome = await answerDecision(writing, {
    decisionId: id,
    member,
    choice,
    until,
    revision: card.mailedRevision ?? undefined,
  });
  if (outcome !== 'stale') return null;
  await publishDecision(writing, id, [{ to: member.id, occasion }]);
  return 'The facts changed after that mail left. Please look at the card as it stands now.';
}

/** Answers the card as its button would. Run it in a transaction that ends with a review. */
export async function takeCardReply(
  writing: Writing,
  card: Rows.Message,
  ownerId: string,
  mail: StoredMail,
  text: string,
): Promise<void> {
  const member = await memberById(writing, ownerId);
  if (card.alertsId !== ownerId || member.leftAt) return;
  const key = `reply:${card.id}:${mail.id}`;
  const problem = await take(writing, card, member, text, key);
  if (!problem) return;
  const told = plainCard('Your reply changed nothing', problem);
  await tell(writing, { key, to: ownerId, alertsId: ownerId, billId: card.billId ?? undefined, card: told });
}
