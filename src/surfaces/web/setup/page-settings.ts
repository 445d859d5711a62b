import type { Config } from '../../../platform/config/config.js';
import type { EnvChanges } from '../../../platform/config/env-file.js';
import { Settings } from '../../../platform/setup/settings.js';

/** It gathers one part's answers, which are stored together once its steps are through. */
export class PageSettings extends Settings {
  readonly isOnPage = true;
  changes: EnvChanges | null = null;

  constructor(private readonly variables: Config['variables']) {
    super();
  }

  get(name: string): string | null {
    return this.variables.environment[name] ?? this.variables.page[name] ?? null;
  }

  isOverridden(name: string): boolean {
    return name in this.variables.environment;
  }

  save(changes: EnvChanges): void {
    this.changes = { ...this.changes, ...changes };
  }
}
