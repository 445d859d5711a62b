import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { dateFromParts } from '../../values/dates.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { codeOf } from '../error-code.js';
import { neverLog } from '../redact.js';

export function readEnvFile(path: string): NodeJS.ProcessEnv {
  try {
    return { ...parseEnv(readFileSync(path, 'utf8').replace(/^\uFEFF/, '')) };
  } catch (error) {
    // A folder named .env is somebody's Python environment.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return {};
    throw new Refusal(`${path} cannot be read (${messageOf(error)}). Check who owns it.`);
  }
}

const INSTANT = /^(\d{4})-(\d{2})-(\d{2})(T\d{2}:\d{2}(:\d{2}(\.\d{1,9})?)?(Z|[+-]\d{2}:?\d{2}))?$/;

/**
 * Reads variables and gathers what is wrong with them, so that all is said at once. No message repeats a value,
 * which may be a secret in the wrong place. It uses no schema library because every terminal command loads it.
 */
export class Environment {
  readonly problems: string[] = [];

  constructor(private readonly values: NodeJS.ProcessEnv) {}

  /** An empty variable counts as unset. */
  text(name: string): string | null {
    return this.values[name]?.trim() || null;
  }

  hasAny(...names: string[]): boolean {
    return names.some((name) => this.text(name) !== null);
  }

  reject(name: string, complaint: string): null {
    this.problems.push(`${name} ${complaint}`);
    return null;
  }

  required(name: string, mend: string): string {
    return this.text(name) ?? this.reject(name, `is missing. ${mend}`) ?? '';
  }

  secret(name: string): string | null {
    const value = this.text(name);
    if (value) neverLog(value);
    return value;
  }

  requiredSecret(name: string, mend: string): string {
    return this.secret(name) ?? this.required(name, mend);
  }

  matching(name: string, pattern: RegExp, shape: string): string | null {
    const value = this.text(name);
    return value === null || pattern.test(value) ? value : this.reject(name, `must be ${shape}.`);
  }

  number(name: string, { min, max, whole }: { min: number; max: number; whole: boolean }): number | null {
    const value = this.text(name);
    if (value === null) return null;
    const fits = (whole ? /^\d+$/ : /^\d+(\.\d+)?$/).test(value) && Number(value) >= min && Number(value) <= max;
    return fits ? Number(value) : this.reject(name, `must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}.`);
  }

  oneOf<Choice extends string>(name: string, choices: readonly Choice[]): Choice | null {
    const value = this.text(name)?.toLowerCase();
    if (value === undefined) return null;
    return choices.find((choice) => choice === value) ?? this.reject(name, `must be one of ${choices.join(', ')}.`);
  }

  url(name: string): string | null {
    const value = this.text(name);
    if (value === null || (/^https?:\/\//i.test(value) && URL.canParse(value))) return value;
    return this.reject(name, 'must be a full address that starts with https:// or http://.');
  }

  instant(name: string): Date | null {
    const value = this.text(name);
    if (value === null) return null;
    const [, year, month, day] = INSTANT.exec(value) ?? [];
    const instant = new Date(value);
    if (dateFromParts(Number(year), Number(month), Number(day)) && !Number.isNaN(instant.getTime())) return instant;
    return this.reject(name, 'must be an ISO instant with its zone, such as 2026-03-01T09:00:00Z.');
  }
}
