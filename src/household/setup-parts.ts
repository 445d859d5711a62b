import { plainCard } from '../cards/blocks.js';
import { recordEvent } from '../ledger/history/events.js';
import { writeLedger } from '../ledger/ledger.js';
import { listMembers, type Member } from '../ledger/members/members.js';
import type { Services } from '../ledger/services.js';
import { tell } from '../outbox/messages.js';
import { configFrom, type Config } from '../platform/config/config.js';
import type { SetupPart } from '../platform/setup/part.js';
import { sealPart } from '../platform/setup/stored-settings.js';
import { Refusal } from '../values/refusal.js';

/** Why this member cannot set this part up on the page. Null where they can. */
export function whyNotTheirs(config: Config, member: Member, part: SetupPart): string | null {
  const fixed = part.yieldsTo.find((name) => name in config.variables.environment);
  if (fixed) return `${fixed} is set in the environment or in .env, so this is changed there.`;
  if (!member.isAdmin) return 'An admin can change this.';
  return part.needsPublicUrl && !config.publicUrl ? 'It needs a public address first.' : null;
}

/**
 * With no values, it is removed. Whoever holds a chat's tokens or a model's server can read what passes through them,
 * so nothing is changed behind the other members' backs.
 */
export async function storePart(
  services: Services,
  memberId: string,
  { name: part, title, purpose, yieldsTo }: SetupPart,
  values: Record<string, string>,
): Promise<void> {
  configFrom({}, values);
  const sealedValues = Object.keys(values).length > 0 && sealPart(services.config, { values, yieldsTo: [...yieldsTo] });
  await writeLedger(services, async (writing) => {
    const members = await listMembers(writing);
    const admin = members.find(({ id, isAdmin }) => id === memberId && isAdmin);
    if (!admin) throw new Refusal(`Only an admin may change ${title}.`);
    const { count } = await writing.db.setting.deleteMany({ where: { part } });
    if (sealedValues) await writing.db.setting.create({ data: { part, sealedValues } });
    else if (count === 0) return;
    const done = sealedValues ? (count > 0 ? 'changed' : 'set up') : 'removed';
    const summary = `${title} was ${done} by ${admin.name}`;
    await recordEvent(writing, { type: 'settings.changed', memberId, summary: `${summary}.` });
    const card = plainCard(summary, ...(sealedValues ? [purpose] : []));
    if (members.length > 1) await tell(writing, { key: `setup:${writing.id}`, to: null, card });
  });
}
