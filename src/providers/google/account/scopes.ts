export type Ability = 'read' | 'send' | 'draft' | 'remind' | 'read_calendar';

const PREFIX = 'https://www.googleapis.com/auth/';

/** The first scope is the one that is asked for. The others are wider, and serve as well. */
const ABILITIES: Record<Ability, { scopes: [string, ...string[]]; does: string }> = {
  read: { scopes: ['gmail.readonly', 'gmail.modify'], does: 'read mail' },
  send: { scopes: ['gmail.send', 'gmail.compose', 'gmail.modify'], does: 'send mail to vendors' },
  draft: { scopes: ['gmail.compose', 'gmail.modify'], does: 'leave drafts' },
  remind: { scopes: ['calendar.events.owned', 'calendar.events', 'calendar'], does: 'put reminders in the calendar' },
  // Google lets the reminder scope read events too. Only this scope counts as the owner's consent to that.
  read_calendar: { scopes: ['calendar.events.owned.readonly'], does: 'look in the calendar for signs of use' },
};

export const USUAL_ABILITIES: readonly Ability[] = ['read', 'send', 'draft', 'remind'];

export function scopeFor(ability: Ability): string {
  return PREFIX + ABILITIES[ability].scopes[0];
}

/** `scopes` is separated by spaces, as Google gives it. */
export function allows(scopes: string, ability: Ability): boolean {
  const granted = scopes.split(' ');
  return ABILITIES[ability].scopes.some((scope) => granted.includes(PREFIX + scope));
}

/** What a grant leaves out, in words that follow "cannot". */
export function describeMissing(scopes: string, wanted: readonly Ability[] = USUAL_ABILITIES): string[] {
  return wanted.filter((ability) => !allows(scopes, ability)).map((ability) => ABILITIES[ability].does);
}

export function describeRefusal(ability: Ability): string {
  const flag = ability === 'read_calendar' ? ' --read-calendar' : '';
  return `Renewals was not allowed to ${ABILITIES[ability].does}. Run "connect gmail${flag}" and tick every box.`;
}
