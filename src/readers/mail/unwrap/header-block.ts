import { MAIL_PROGRAMS } from './mail-programs.js';

const FIELDS = ['from', 'date', 'subject', 'replyTo', 'other'] as const;

type Field = (typeof FIELDS)[number];

/** The "From: ... Date: ... Subject: ..." lines that a mail program writes above a forward or a quote. */
export interface HeaderBlock {
  fields: Partial<Record<Field, string>>;
  /** The first line after it. */
  end: number;
}

const MAX_BLOCK_LINES = 30;
const FIELD_BY_LABEL = new Map(
  FIELDS.flatMap((field) => MAIL_PROGRAMS.list(`${field}Field`).map((label) => [label, field] as const)),
);

/** A line without its quote marks, cut to a length that patterns can afford. */
export function bare(line: string): string {
  return line
    .slice(0, 400)
    .replace(/^[>\s]+/, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

function labelled(line: string): { field: Field; value: string } | null {
  if (!/^[^:：]{1,60}[:：]/.test(line)) return null;
  const [, label = '', value = ''] = /^([^:：]{1,24})[:：][* ]*(.*)$/.exec(bare(line)) ?? [];
  const field = FIELD_BY_LABEL.get(label.replace(/[* ]/g, '').toLowerCase());
  return field ? { field, value } : null;
}

export function headerBlockAt(lines: string[], start: number): HeaderBlock | null {
  if (!labelled(lines[start] ?? '')) return null;
  const fields: HeaderBlock['fields'] = {};
  let last: Field = 'other';
  let end = start;
  for (; end < Math.min(lines.length, start + MAX_BLOCK_LINES); end++) {
    const line = lines[end] ?? '';
    const found = labelled(line);
    if (found) {
      // The same label again is the vendor's own, as in a receipt that opens with "Date:".
      if (found.field !== 'other' && fields[found.field] !== undefined) break;
      fields[found.field] = found.value;
      last = found.field;
      continue;
    }
    const sofar = fields[last] ?? '';
    const isWrapped = sofar === '' || sofar.lastIndexOf('<') > sofar.lastIndexOf('>');
    const next = labelled(lines[end + 1] ?? '')?.field;
    const goesOn = next !== undefined && fields[next] === undefined;
    if (!goesOn && !(isWrapped && bare(line) !== '')) break;
    fields[last] = `${sofar}${sofar.endsWith('<') ? '' : ' '}${bare(line)}`.trim();
  }
  return fields.from ? { fields, end } : null;
}

/** Enough to stand without a marker above it. An invoice's own "From:", "To:" and "Date:" have no subject. */
export function isWhole({ fields }: HeaderBlock): boolean {
  return fields.subject !== undefined && fields.date !== undefined;
}
