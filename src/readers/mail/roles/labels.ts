import type { MailText } from '../text/mail-text.js';
import { contains, cover, DATE_MASK, distance, overlaps, type Span } from '../../language/span.js';
import { headingWithoutColumns, stackedLabel } from './stacked-labels.js';
import type { Concept } from '../../language/concepts.js';

export interface Label<Role> {
  role: Role | null;
  /** The words before the value that describe it, which may be in another line. */
  lead: Span;
  /** The value together with the words that gave its role. */
  evidence: Span;
}

interface Cue<Role> extends Span {
  role: Role;
}

const LABEL_LENGTH = 60;
const LEAD_LENGTH = 140;
/** Words this close make one label: "previous balance due" is an earlier balance, not what is due. */
const NEIGHBOURS = 12;
/** These open a value's cell without being its label. */
const WEEKDAY_OR_CADENCE = new RegExp(`^\\p{L}{2,9}\\.?,? ${DATE_MASK}$|매월|월|月額|毎月`, 'u');
const LETTER = /[\p{Ll}\p{Lo}]/u;

function cellsOf(mail: MailText, line: Span): Span[] {
  let start = line.start;
  return mail
    .words(line)
    .split('\t')
    .map((cell) => {
      const span = { start, end: start + cell.length };
      start = span.end + 1;
      return span;
    });
}

/** The cell under a heading, in a row that has nothing but headings. */
export function cellBeneath(mail: MailText, heading: Span): Span | null {
  const [row, below] = [mail.line(heading), mail.lineBelow(heading)];
  if (!below || /\d/.test(mail.words(row))) return null;
  const [headings, cells] = [cellsOf(mail, row), cellsOf(mail, below)];
  if (headings.length < 2 || headings.length !== cells.length) return null;
  return cells[headings.findIndex((cell) => overlaps(cell, heading))] ?? null;
}

/** The heading of the value's column, or else the short line above it. */
function labelAbove(mail: MailText, value: Span, siblings: readonly Span[]): Span | null {
  const stacked = stackedLabel(mail, value);
  if (stacked) return stacked;
  const above = mail.lineAbove(value);
  if (!above || siblings.some((sibling) => overlaps(sibling, above))) return null;
  const [headings, cells] = [cellsOf(mail, above), cellsOf(mail, mail.line(value))];
  // A masked card number may split a cell in two, which in a wide table still leaves the first columns in place.
  if (
    headings.length > 1 &&
    (headings.length === cells.length || (headings.length > 2 && cells.length > headings.length))
  ) {
    return headings[cells.findIndex((cell) => overlaps(cell, value))] ?? null;
  }
  const introduces = above.end - above.start <= LABEL_LENGTH || /[^.!?]$/.test(mail.words(above));
  return introduces ? mail.sentence({ start: above.end, end: above.end }) : null;
}

/** The places to look for a value's label, best first. */
function surroundings(mail: MailText, value: Span, siblings: readonly Span[]): { before: Span[]; after: Span } {
  const sentence = mail.sentence(value);
  const index = siblings.indexOf(value);
  const start = Math.max(sentence.start, siblings[index - 1]?.end ?? 0, value.start - LEAD_LENGTH);
  const lead = { start, end: value.start };
  const after = {
    start: value.end,
    end: Math.min(sentence.end, siblings[index + 1]?.start ?? Infinity, value.end + LABEL_LENGTH),
  };
  const heading = headingWithoutColumns(mail, value);
  if (heading) return { before: [heading], after };
  const line = mail.line(value);
  const cell = cellsOf(mail, line).find((candidate) => overlaps(candidate, value)) ?? line;
  const opening = mail.foldedWords({ start: cell.start, end: value.start + 1 });
  const opensCell = !LETTER.test(opening.replace(WEEKDAY_OR_CADENCE, ''));
  const above = opensCell ? labelAbove(mail, value, siblings) : null;
  if (!above) return { before: [lead], after };
  const isColumn = cell.start > line.start && above.start > mail.line(above).start;
  if (cell.start > line.start && !isColumn) return { before: [lead], after };
  return { before: isColumn ? [above, lead] : lead.start === lead.end ? [above] : [lead, above], after };
}

function longestOnly<Role>(cues: Cue<Role>[]): Cue<Role>[] {
  return cues.filter((cue) => !cues.some((other) => contains(other, cue) && !contains(cue, other)));
}

/** The nearest cue, unless a neighbour of it outranks it. `cues` is in order of rank. */
function nearest<Role>(mail: MailText, cues: Cue<Role>[], value: Span): Cue<Role> | undefined {
  const whole = longestOnly(cues);
  const closest = whole.toSorted((a, b) => distance(a, value) - distance(b, value))[0];
  const isNeighbour = (cue: Span, other: Span): boolean =>
    distance(cue, other) <= NEIGHBOURS && !/, [a-z]/.test(mail.foldedWords({ start: cue.end, end: other.start + 1 }));
  return closest && whole.find((cue) => isNeighbour(cue, closest));
}

/**
 * Tells what a value is from the words around it. `roles` is in order of rank, and the `vague` ones count only where
 * nothing else does. `siblings` are all the values of its type, since a label does not reach past one.
 */
export function labelOf<Role extends Concept>(
  mail: MailText,
  value: Span,
  siblings: readonly Span[],
  roles: readonly Role[],
  vague: readonly Role[] = [],
): Label<Role> {
  const { before, after } = surroundings(mail, value, siblings);
  const reach = cover(before.reduce(cover), after);
  const isAnothers = (cue: Span): boolean => !contains(cue, value) && siblings.some((other) => contains(cue, other));
  const near = (list: readonly Role[]): Cue<Role>[] =>
    list.flatMap((role) =>
      mail
        .cues(role)
        .filter((cue) => overlaps(cue, reach) && !isAnothers(cue))
        .map((cue) => ({ ...cue, role })),
    );
  const [exact, loose] = [near(roles), near(vague)];
  const within = (cues: Cue<Role>[], span: Span): Cue<Role> | undefined =>
    nearest(
      mail,
      cues.filter((cue) => cue.end > span.start && cue.end <= span.end),
      value,
    );

  const lead = before[0] ?? value;
  // A phrase that takes in the value itself, as "from $" does, is the surest. With "$ to $", it speaks of the last.
  const holding = exact
    .filter(
      (cue) =>
        contains(cue, value) &&
        !siblings.some((other) => other.start > value.start && contains(cue, other) && cue.end === other.end),
    )
    .toSorted((a, b) => b.start - a.start)[0];
  const inLead = before.map((span) => within(exact, span)).find(Boolean);
  const inTail = /\t|^ \p{Lu}/u.test(mail.words(after)) ? undefined : within(exact, after);
  const verbDecides =
    mail.languages.main?.verbLast && !/[:\t\n] ?$/.test(mail.foldedWords({ start: lead.start, end: value.start }));
  const outranked =
    holding &&
    inLead &&
    distance(inLead, holding) <= NEIGHBOURS &&
    roles.indexOf(inLead.role) < roles.indexOf(holding.role);
  const loosely = before.map((span) => within(loose, span)).find(Boolean);
  const cue =
    (outranked ? inLead : holding) ??
    (verbDecides
      ? (inTail ?? inLead ?? loosely)
      : (inLead ?? (loosely && distance(loosely, value) <= 4 ? loosely : (inTail ?? loosely))));
  return { role: cue?.role ?? null, lead, evidence: cue ? cover(cue, value) : value };
}
