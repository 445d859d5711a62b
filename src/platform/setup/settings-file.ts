import { configFrom, type Config } from '../config/config.js';
import { readEnvFile, writeEnvFile, type EnvChanges } from '../config/env-file.js';

/** What a check needs beside the answers themselves. */
const CONTEXT = [
  'RENEWALS_PUBLIC_URL',
  'RENEWALS_MODEL',
  'SLACK_API_URL',
  'GOOGLE_API_URL',
  'PUBSUB_EMULATOR_HOST',
  'ANTHROPIC_BASE_URL',
];

/** A `.env` file under the real environment. It can be read and changed while some settings are broken. */
export class SettingsFile {
  constructor(
    readonly path: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  private values(): NodeJS.ProcessEnv {
    return { ...readEnvFile(this.path), ...this.env };
  }

  get(name: string): string | null {
    return this.values()[name]?.trim() || null;
  }

  pick(names: readonly string[]): EnvChanges {
    return Object.fromEntries(names.map((name) => [name, this.get(name)]));
  }

  /** The real environment wins over the file, even with an empty value. */
  isOverridden(name: string): boolean {
    return this.env[name] !== undefined;
  }

  save(changes: EnvChanges): void {
    writeEnvFile(this.path, changes);
  }

  config(): Config {
    return configFrom(this.values());
  }

  /** Just these answers, so that one part can be checked while another is broken. */
  trial(answers: EnvChanges): Config {
    const values = Object.entries({ ...this.pick(CONTEXT), ...answers });
    return configFrom(Object.fromEntries(values.map(([name, value]) => [name, value ?? undefined])));
  }
}
