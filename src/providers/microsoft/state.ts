import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import type { ConnectionState } from '../../ports/connection.js';

export type MicrosoftSettings = NonNullable<Config['microsoft']>;

const microsoftState = z.object({
  /** Those that were granted. */
  scopes: z.array(z.string()),
  /** The address of a shared mailbox, or null for the member's own. */
  shared: z.string().nullable(),
  readsCalendar: z.boolean(),
  /** The ids of the folders that hold no received mail. */
  kinds: z.record(z.string(), z.enum(['sent', 'drafts', 'spam', 'trash'])).default({}),
  /** By folder, where its changes go on. */
  links: z.record(z.string(), z.string()).default({}),
});

export type MicrosoftState = z.output<typeof microsoftState>;

export function stateOf(stored: ConnectionState): MicrosoftState {
  return microsoftState.parse(stored);
}

export type Ability = 'read' | 'send' | 'remind';

/** Sending goes by way of a draft, so reading takes the right to write. */
export function scopeFor(ability: Ability, shared: string | null): string {
  if (ability === 'remind') return 'Calendars.ReadWrite';
  return `${ability === 'read' ? 'Mail.ReadWrite' : 'Mail.Send'}${shared ? '.Shared' : ''}`;
}

/** Others see a shared mailbox's calendar, so nothing is put there. */
export function abilitiesOf(shared: string | null): Ability[] {
  return shared ? ['read', 'send'] : ['read', 'send', 'remind'];
}

export function allows({ scopes, shared }: Pick<MicrosoftState, 'scopes' | 'shared'>, ability: Ability): boolean {
  const wanted = scopeFor(ability, shared).toLowerCase();
  return (
    abilitiesOf(shared).includes(ability) && scopes.some((scope) => scope.toLowerCase().split('/').at(-1) === wanted)
  );
}

const WORDS: Record<Ability, string> = {
  read: 'read mail',
  send: 'send mail',
  remind: 'add reminders to the calendar',
};

export function describeMissing(state: Pick<MicrosoftState, 'scopes' | 'shared'>): string[] {
  return abilitiesOf(state.shared).flatMap((ability) => (allows(state, ability) ? [] : WORDS[ability]));
}
