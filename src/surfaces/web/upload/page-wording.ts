import { button, buttons } from '../../../cards/blocks.js';
import type { Block, Card } from '../../../ports/card.js';
import { flagOf } from '../../../commands/syntax.js';
import { STATEMENT_FIELDS } from '../parts/upload-form.js';

// An import's reply names flags and commands. The page has fields and buttons for them.

const COMMAND_HINT = /^To take it back: |^"decisions" shows /;
const MOST_UNDO_BUTTONS = 15;

function inPageWords(sentence: string): string {
  if (COMMAND_HINT.test(sentence)) return '';
  if (sentence.includes(flagOf('columns')))
    return sentence.endsWith('says otherwise.') ? '' : 'Choose its columns under its first rows.';
  const field = STATEMENT_FIELDS.find(({ name }) => sentence.includes(flagOf(name)));
  if (!field) return sentence;
  const first = field.name === 'currency' ? '' : 'undo the import and ';
  return sentence.endsWith('says otherwise.')
    ? `If that is wrong, ${first}upload the file again with "${field.label}" set under "Options for statements".`
    : `Set "${field.label}".`;
}

function eachSentence(words: string, change: (sentence: string) => string): string {
  return words
    .split(/(?<=\.) /)
    .map(change)
    .filter(Boolean)
    .join(' ');
}

/** For a refusal that stands above the fields that answer it. */
export function withoutFlags(refusal: string): string {
  return eachSentence(refusal, (sentence) => (inPageWords(sentence) === sentence ? sentence : ''));
}

export function forThePage(card: Card, results: { file: string; importId?: string | null | undefined }[]): Card {
  const blocks = card.blocks.flatMap((block): Block[] => {
    if (block.type !== 'text' && block.type !== 'note') return [block];
    const line = block.line
      .map((span) => (typeof span === 'string' ? eachSentence(span, inPageWords) : span))
      .filter(Boolean);
    return line.length > 0 ? [{ ...block, line }] : [];
  });
  // All the mail of one upload is one import.
  const imports = results.filter(
    ({ importId }, index) => importId && results.findIndex((other) => other.importId === importId) === index,
  );
  const undoLabel = ({ file, importId }: (typeof results)[number]): string => {
    const files = results.filter((other) => other.importId === importId).length;
    if (files > 1) return `Undo all ${files} mail files`;
    return imports.length > 1 ? `Undo ${file}` : 'Undo this import';
  };
  const undo = imports
    .slice(0, MOST_UNDO_BUTTONS)
    .map((result) => button(undoLabel(result), 'imports undo', { id: result.importId ?? '' }, { style: 'danger' }));
  return { ...card, blocks: [...blocks, ...buttons(...undo)] };
}
