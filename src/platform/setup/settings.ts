import { configFrom, setVariables, type Config } from '../config/config.js';
import type { EnvChanges } from '../config/env-file.js';

/** What a check needs beside the answers themselves. */
const CONTEXT = [
  'RENEWALS_PUBLIC_URL',
  'RENEWALS_LOCAL_HOSTS',
  'RENEWALS_MODEL',
  'SLACK_API_URL',
  'GOOGLE_API_URL',
  'PUBSUB_EMULATOR_HOST',
  'ANTHROPIC_BASE_URL',
];

/** Where set-up finds the present answers, and keeps the new ones. */
export abstract class Settings {
  /** Whoever answers there is trusted with neither this machine's files nor its network, and has chosen the part already. */
  abstract readonly isOnPage: boolean;
  abstract get(name: string): string | null;
  /** The real environment sets it, and wins. */
  abstract isOverridden(name: string): boolean;
  abstract save(changes: EnvChanges): void;

  pick(names: readonly string[]): EnvChanges {
    return Object.fromEntries(names.map((name) => [name, this.get(name)]));
  }

  /** Just these answers, so that one part can be checked while another is broken. */
  trial(answers: EnvChanges): Config {
    const [context, given] = [valuesOf(this.pick(CONTEXT)), valuesOf(answers)];
    return this.isOnPage ? configFrom(context, given) : configFrom({ ...context, ...given });
  }
}

export function valuesOf(changes: EnvChanges): Record<string, string> {
  return setVariables(Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, value ?? undefined])));
}
