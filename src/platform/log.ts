import { pino, type DestinationStream } from 'pino';
import { messageOf } from '../values/refusal.js';
import { redact, REDACTED } from './redact.js';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Flat, so that no request, row or mail can be logged whole. */
type Field = string | number | boolean | Date | null | undefined;
type WriteLine = <Given extends { [Key in keyof Given]: Key extends 'err' ? unknown : Field }>(
  ...line: [message: string] | [fields: Given, message: string]
) => void;

export type Log = Record<Exclude<LogLevel, 'silent'>, WriteLine>;

const SECRET_FIELDS = ['token', 'botToken', 'secret', 'password', 'authorization', 'cookie', 'apiKey'];
const MAX_TEXT = 4000;

/** An SDK's error carries its request, with the token and the mail in it. */
function bareError(error: unknown): object | string {
  if (!(error instanceof Error)) return messageOf(error);
  const { name, message, stack } = error;
  return { name, message, code: 'code' in error && typeof error.code !== 'object' ? error.code : undefined, stack };
}

/** Pino hides a field by its name. A token can also stand in the middle of any text. */
function withoutTokens(line: string): string {
  const safe = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? redact(value).slice(0, MAX_TEXT) : value;
  return `${JSON.stringify(JSON.parse(line), safe)}\n`;
}

/** One JSON object a line, on standard error. */
export function createLog(level: LogLevel, output: DestinationStream = process.stderr): Log {
  return pino(
    {
      level,
      base: null,
      messageKey: 'message',
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: bareError },
      redact: { paths: SECRET_FIELDS, censor: REDACTED },
      hooks: { streamWrite: withoutTokens },
    },
    output,
  );
}

export const silentLog: Log = createLog('silent');
