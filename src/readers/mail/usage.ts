import type { UsageSignal } from '../../values/notice.js';
import type { MailText } from './text/mail-text.js';
import { distance } from '../language/span.js';

const SIZE = String.raw`(\d{1,6}(?:[.,]\d{1,2})?) ?([mgt])[bo]\b`;
const OF_ALLOWANCE = new RegExp(String.raw`(?<![\d.,])${SIZE}([^\d\n]{1,24})${SIZE}`, 'g');
const PERCENT = /(?<![\d.,])(\d{1,3}) ?% (?:of (?:your|the) |full\b|de |di |van |av |des |ihres |deines )?/g;
const SCALE: Partial<Record<string, number>> = { m: 1, g: 1e3, t: 1e6 };
const OPENING_LENGTH = 600;

function megabytes(figure: string = '', unit: string = ''): number {
  return Number(figure.replace(',', '.')) * (SCALE[unit] ?? 1);
}

function figure(mail: MailText): Omit<UsageSignal, 'vendor'> | null {
  const cues = mail.cues('usage');
  if (cues.length === 0) return null;
  for (const match of mail.folded.matchAll(OF_ALLOWANCE)) {
    const span = { start: match.index, end: match.index + match[0].length };
    const [first, second] = [megabytes(match[1], match[2]), megabytes(match[4], match[5])];
    const joined = /\/|\b(?:of|von|sur|de|dos|di|su|van|av|z)\b|中|중|共/.test(match[3] ?? '');
    // Japanese and Korean name the allowance first.
    const share = mail.languages.main?.verbLast ? Math.min(first, second) / Math.max(first, second) : first / second;
    if (joined && Number.isFinite(share) && cues.some((cue) => distance(cue, span) < 40)) {
      return { kind: 'figure', share: Math.min(1, share), quote: mail.quote(span) };
    }
  }
  for (const match of mail.folded.matchAll(PERCENT)) {
    const span = { start: match.index, end: match.index + match[0].length };
    const isOffer = mail.says('promotion', mail.sentence(span)) || match[0].trimEnd().endsWith('%');
    if (!isOffer && Number(match[1]) <= 100 && cues.some((cue) => distance(cue, span) < 12)) {
      return { kind: 'figure', share: Number(match[1]) / 100, quote: mail.quote(span) };
    }
  }
  return null;
}

/** What the vendor itself says about how much its service is used. */
export function readUsage(mail: MailText): Omit<UsageSignal, 'vendor'>[] {
  const absent = mail.facts('inactive').find(({ start }) => start < mail.subject.end + OPENING_LENGTH);
  const used = figure(mail);
  return [
    ...(absent ? [{ kind: 'inactive' as const, share: null, quote: mail.quote(absent) }] : []),
    ...(used ? [used] : []),
  ];
}
