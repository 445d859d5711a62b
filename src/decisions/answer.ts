import { dropEntries, remindLater } from '../actions/calendar-entries.js';
import { SUGGESTING } from '../cards/decisions/choice-buttons.js';
import { capitalised } from '../cards/decisions/decision-card.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import { memberById, type Member } from '../ledger/members/members.js';
import { markBillStale } from '../ledger/evidence/stale-vendors.js';
import type { Choice } from '../policy/finding.js';
import { ruleSentence } from '../policy/rules.js';
import { formatDate, type CalendarDate } from '../values/dates.js';
import { Refusal } from '../values/refusal.js';
import { carryOut } from './carry-out.js';
import { awaitedMemberId, mayDecide } from '../review/card/deciders.js';
import { decisionById, type Decision } from '../review/card/decision.js';
import { publishDecision } from '../review/card/publish.js';
import { endDecision } from '../review/raise.js';
import type { MailOptions } from './requests.js';
import { countAnswer, offerRuleForAnyBill } from './rule-suggestions.js';
import { grantRule, ruleFor } from './standing-rules.js';
import { returnDay } from '../review/card/view.js';

export interface Answer extends MailOptions {
  decisionId: string;
  member: Member;
  choice: Choice;
  /** Of the card that was pressed. */
  revision?: number;
  /** Also grants the rule that would give this answer from now on. */
  always?: boolean;
  /** For Later: the day on which the card returns. */
  until?: CalendarDate;
}

/** `stale`: the facts changed after the card was drawn, so nothing was decided. */
export type Outcome = 'decided' | 'routed' | 'already_decided' | 'stale';

/** Puts another member's choice to whoever decides. */
async function routeToOwner(writing: Writing, decision: Decision, member: Member, choice: Choice): Promise<void> {
  const { id, bill } = decision;
  if (decision.state === 'open' && decision.suggestedById === member.id && decision.suggestedChoice === choice) return;
  const to = await awaitedMemberId(writing, bill);
  const reopened = decision.state === 'snoozed' ? { state: 'open', snoozedUntil: null, outcome: null } : {};
  await writing.db.decision.update({
    where: { id },
    data: { suggestedById: member.id, suggestedChoice: choice, ...reopened },
  });
  const summary = `Suggested ${SUGGESTING[choice]}, which was put to ${(await memberById(writing, to)).name}.`;
  await recordEvent(writing, {
    type: 'decision.routed',
    billId: bill.id,
    memberId: member.id,
    summary,
    facts: { decisionId: id, choice },
  });
  await publishDecision(writing, id, [{ to, occasion: `${member.id}-suggests-${choice}` }]);
}

/** Until somebody has a name, they are the only reader. */
function whoChose({ name, isPlaceholder }: Member): string {
  return isPlaceholder ? 'You' : name;
}

async function postpone(
  writing: Writing,
  { id, bill, actBy, findings }: Decision,
  { member, until }: Answer,
): Promise<void> {
  const { today } = writing;
  if (until && until <= today) throw new Refusal('Choose a day after today.');
  if (until && actBy && actBy >= today && until > actBy)
    throw new Refusal(`The last day to act is ${formatDate(actBy)}. Choose that day, or one before it.`);
  const date = until ?? returnDay(actBy, today, findings);
  const outcome =
    actBy === writing.today
      ? `${whoChose(member)} chose Later, but today is the last day to act.`
      : `${whoChose(member)} chose Later. The card returns on ${formatDate(date)}.`;
  await writing.db.decision.update({
    where: { id },
    data: { state: 'snoozed', snoozedUntil: date, outcome, suggestedById: null, suggestedChoice: null },
  });
  await recordEvent(writing, {
    type: 'decision.postponed',
    billId: bill.id,
    memberId: member.id,
    summary: outcome,
    facts: { decisionId: id },
  });
  await dropEntries(writing, { key: { startsWith: `later:${id}:` } });
  await remindLater(writing, bill, { decisionId: id, memberId: member.id, date });
}

async function decide(
  writing: Writing,
  decision: Decision,
  answer: Answer & { choice: Exclude<Choice, 'later'> },
): Promise<void> {
  const { id, bill } = decision;
  const { member, choice } = answer;
  const rule = answer.always ? await ruleFor(writing, decision, member, choice) : null;
  const outcome = `${whoChose(member)} chose ${capitalised(choice)}.${rule ? ` From now on: ${ruleSentence(rule)}.` : ''}`;
  await writing.db.finding.updateMany({ where: { decisionId: id, state: 'open' }, data: { state: 'answered' } });
  await endDecision(writing, id, { state: 'decided', choice, decidedById: member.id, outcome });
  await recordEvent(writing, {
    type: 'decision.decided',
    billId: bill.id,
    memberId: member.id,
    summary: outcome,
    facts: {
      decisionId: id,
      choice,
      kinds: decision.findings.map(({ kind }) => kind),
      habit: await countAnswer(writing, decision, member, choice, rule !== null),
    },
  });
  await carryOut(writing, decision, member, choice, answer);
  if (rule) await grantRule(writing, rule);
  if (choice === 'keep') await offerRuleForAnyBill(writing, decision, member);
  await markBillStale(writing, bill.id);
}

export async function findDecision(ledger: Ledger, member: Member, id: string): Promise<Decision> {
  const decision = await decisionById(ledger, member, id);
  if (!decision) throw new Refusal(`There is no decision "${id}". The command "decisions" lists the open ones.`);
  return decision;
}

/** The first valid answer wins. Run it in a transaction that ends with a review. */
export async function answerDecision(writing: Writing, answer: Answer): Promise<Outcome> {
  const { member, choice, revision } = answer;
  const decision = await findDecision(writing, member, answer.decisionId);
  if (!decision.liveBillId || (decision.state === 'snoozed' && choice === 'later' && !answer.until))
    return 'already_decided';
  if (revision !== undefined && revision !== decision.revision) return 'stale';
  if (!decision.choices.includes(choice))
    throw new Refusal(`"${choice}" is no answer to this. Choose one of: ${decision.choices.join(', ')}.`);
  if (!(await mayDecide(writing, member, decision.bill, decision.adminToldOn !== null))) {
    await routeToOwner(writing, decision, member, choice);
    return 'routed';
  }
  if (choice !== 'later') await decide(writing, decision, { ...answer, choice });
  else if (answer.always) throw new Refusal('Only keep and cancel can become a rule.');
  else await postpone(writing, decision, answer);
  await publishDecision(writing, decision.id);
  return 'decided';
}
