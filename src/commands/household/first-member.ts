import { plainCard } from '../../cards/blocks.js';
import type { Form, Press } from '../../ports/card.js';
import { recordEvent } from '../../ledger/history/events.js';
import { PLACEHOLDER_MEMBER } from '../../ledger/household.js';
import type { Ledger, Writing } from '../../ledger/ledger.js';
import { nameKeyOf, type Member } from '../../ledger/members/members.js';
import { hasPersonalThings } from '../../ledger/members/terminal-member.js';
import { listTokens } from '../../ledger/members/tokens.js';
import { Refusal } from '../../values/refusal.js';
import type { Reply, Surface } from '../command.js';

/** Gives "Me" a name. All that was theirs stays theirs. */
export async function nameFirstMember(writing: Writing, name: string): Promise<Member> {
  const { id } = PLACEHOLDER_MEMBER;
  const data = { name, nameKey: nameKeyOf(name), isPlaceholder: false };
  const member = await writing.db.member.update({ where: { id }, data });
  await recordEvent(writing, { type: 'member.changed', memberId: id, summary: `Added ${name}.` });
  return member;
}

/** Nobody has a name, and nothing was stored that is anybody's, not even a sign-in link. */
export async function isLedgerEmpty({ db }: Ledger): Promise<boolean> {
  if (await db.member.findFirst({ where: { isPlaceholder: false } })) return false;
  const counts = await Promise.all([db.bill.count(), db.source.count(), db.rule.count(), db.token.count()]);
  return counts.every((count) => count === 0);
}

async function hasThingsToLose(ledger: Ledger, me: Member): Promise<boolean> {
  const tokens = await listTokens(ledger, ['session', 'calendar', 'advise', 'approve'], me.id);
  return tokens.length > 0 || hasPersonalThings(ledger, me);
}

/** Asks "Me", who adds `name`, whether that is their own. Null where it can be taken to be, as when a script sets up. */
export async function askWhoTheyAre(
  ledger: Ledger,
  { me, name, surface, press }: { me: Member; name: string; surface: Surface; press: Press },
): Promise<Reply | null> {
  if (surface !== 'web' && !(await hasThingsToLose(ledger, me))) return null;
  if (surface === 'terminal') {
    throw new Refusal(
      `Who are you? So far you are "Me", and what is yours alone must stay so. Add --i-am "${name}" if that is you, and else --i-am with your own name.`,
    );
  }
  const question = `So far you are "Me". Give your own name before ${name} is added, so that your bills stay yours.`;
  const form: Form = {
    title: 'Who are you?',
    intro: [question],
    fields: [{ name: 'iAm', label: 'Your name', type: 'text', required: true, hint: `If you are ${name}, type that.` }],
    submitLabel: 'Go on',
    press,
  };
  return { card: plainCard(form.title, question), data: null, form };
}
