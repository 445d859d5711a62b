import { configFrom, setVariables, type Config } from '../config/config.js';
import { readEnvFile, writeEnvFile, type EnvChanges } from '../config/env-file.js';
import { Settings } from './settings.js';
import { valuesUnder, type StoredPart } from './stored-settings.js';

/** A `.env` file under the real environment. It can be read and changed while some settings are broken. */
export class SettingsFile extends Settings {
  readonly isOnPage = false;
  /** What was given on the page. It counts as present until it is answered otherwise here. */
  stored: StoredPart[] = [];
  /** The names of those that were. */
  readonly replaced: string[] = [];

  constructor(
    readonly path: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    super();
  }

  private values(): NodeJS.ProcessEnv {
    return { ...readEnvFile(this.path), ...this.env };
  }

  get(name: string): string | null {
    const own = setVariables(this.values());
    return own[name] ?? valuesUnder(own, this.stored)[name] ?? null;
  }

  /** The real environment wins over the file, even with an empty value. */
  isOverridden(name: string): boolean {
    return this.env[name] !== undefined;
  }

  save(changes: EnvChanges): void {
    const touched = this.stored.filter(({ values }) => Object.keys(changes).some((name) => name in values));
    if (touched.length > 0 && Object.entries(changes).every(([name, value]) => this.get(name) === value)) return;
    writeEnvFile(this.path, changes);
    this.replaced.push(...touched.map(({ part }) => part));
    this.stored = this.stored.filter((part) => !touched.includes(part));
  }

  config(): Config {
    return configFrom(this.values());
  }
}
