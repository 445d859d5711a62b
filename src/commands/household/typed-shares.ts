import type { Ledger } from '../../ledger/ledger.js';
import { findMember, listMembers, nameKeyOf } from '../../ledger/members/members.js';
import type { Share } from '../../ledger/bills/shares.js';
import { Refusal } from '../../values/refusal.js';

const MOST_SHARES = 1000;
const FILLERS = new Set(['and', '&', 'between', 'among', 'equally']);

function weightOf(typed: string): number {
  if (!/^[1-9]\d{0,3}$/.test(typed) || Number(typed) > MOST_SHARES)
    throw new Refusal(`A share is a whole number from 1 to ${MOST_SHARES}, as in Alex=2 Sam=1, and not "${typed}".`);
  return Number(typed);
}

/** `Alex Sam`, `Mary Ann=2, Sam=1`, `all` or `none`. In the order that the members joined. */
export async function parseShares(ledger: Ledger, typed: string): Promise<Share[]> {
  const members = await listMembers(ledger);
  if (/^(?:none|off)$/i.test(typed)) return [];
  if (/^(?:all|everyone|equal|equally)$/i.test(typed)) return members.map(({ id }) => ({ memberId: id, weight: 1 }));

  const words = typed
    .replaceAll(/ ?= ?/g, '=')
    .split(/\s+|,(?!\d)/)
    .filter(Boolean);
  const isName = (text: string): boolean =>
    members.some(({ nameKey }) => nameKey.replaceAll(',', '') === nameKeyOf(text.replace(/=.*/, '')));
  const weights = new Map<string, number>();
  while (words.length > 0) {
    // A whole name may be several words long, and the longest that fits wins.
    const length =
      words.findLastIndex(
        (_, last) => isName(words.slice(0, last + 1).join(' ')) && !words.slice(0, last).join('').includes('='),
      ) + 1;
    const [name = '', weight = '1'] = words
      .splice(0, length || 1)
      .join(' ')
      .split(/=(.*)/);
    if (length === 0 && FILLERS.has(name.toLowerCase())) continue;
    const member = await findMember(ledger, name);
    if (weights.has(member.id))
      throw new Refusal(`${member.name} is named twice. For two shares, type ${member.name}=2.`);
    weights.set(member.id, weightOf(weight));
  }
  if (weights.size === 0) throw new Refusal('Name who shares it, as in Alex Sam or Alex=2 Sam=1, or type all or none.');
  return members.flatMap(({ id }) => {
    const weight = weights.get(id);
    return weight ? { memberId: id, weight } : [];
  });
}
