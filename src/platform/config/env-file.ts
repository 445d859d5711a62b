import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Refusal, messageOf } from '../../values/refusal.js';
import { codeOf } from '../error-code.js';
import { asFileFault } from '../files/file-faults.js';
import { newId } from '../ids.js';

/** Null removes a variable. */
export type EnvChanges = Record<string, string | null>;

/** One assignment, with a quoted value that may run over several lines. */
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*(?:"[^"]*"|'[^']*'|`[^`]*`)?.*(?:\r?\n|$)/gm;

/** Single quotes keep a value literal for Node, systemd and Compose alike. */
function lineOf(name: string, value: string): string {
  if (/^[\w.,:/@+=~-]*$/.test(value)) return `${name}=${value}\n`;
  const quote = ["'", '`'].find((mark) => !value.includes(mark));
  if (!quote || /\p{Cc}/u.test(value)) throw new Refusal(`${name} holds characters that a .env file cannot keep.`);
  return `${name}=${quote}${value}${quote}\n`;
}

function withChanges(text: string, changes: EnvChanges): string {
  const left = new Map(Object.entries(changes));
  const kept = text.replace(ASSIGNMENT, (whole: string, name: string) => {
    if (!Object.hasOwn(changes, name)) return whole;
    const value = left.get(name);
    left.delete(name);
    return value ? lineOf(name, value) : '';
  });
  const added = [...left].map(([name, value]) => (value ? lineOf(name, value) : '')).join('');
  return kept === '' || kept.endsWith('\n') ? kept + added : `${kept}\n${added}`;
}

/** Keeps every other line as it is, and leaves the file readable by its owner alone. */
export function writeEnvFile(path: string, changes: EnvChanges): void {
  const exists = existsSync(path);
  const file = exists ? realpathSync(path) : path;
  const draft = `${file}.${newId()}`;
  try {
    const text = exists ? readFileSync(file, 'utf8').replace(/^\uFEFF/, '') : '';
    writeFileSync(draft, withChanges(text, changes), { mode: 0o600, flush: true });
    renameSync(draft, file);
  } catch (error) {
    throw asFileFault(error, path, 'written');
  } finally {
    rmSync(draft, { force: true });
  }
}

export function readEnvFile(path: string): NodeJS.ProcessEnv {
  try {
    return { ...parseEnv(readFileSync(path, 'utf8').replace(/^\uFEFF/, '')) };
  } catch (error) {
    // A folder named .env is somebody's Python environment.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return {};
    throw new Refusal(`${path} cannot be read (${messageOf(error)}). Check who owns it.`);
  }
}
