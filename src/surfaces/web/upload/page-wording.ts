import type { Block, Card } from '../../../ports/card.js';
import { flagOf } from '../../../commands/syntax.js';
import { STATEMENT_FIELDS } from '../../../commands/files/statement-flags.js';

// An import's reply names flags. The page has fields for them.

function inPageWords(sentence: string, hasPreview = false): string {
  if (sentence.includes(flagOf('columns')))
    return sentence.endsWith('says otherwise.') ? '' : 'Choose its columns under its first rows.';
  const field = STATEMENT_FIELDS.find(({ name }) => sentence.includes(flagOf(name)));
  if (!field) return sentence;
  if (!sentence.endsWith('says otherwise.')) return `Set "${field.label}".`;
  return hasPreview
    ? 'If that is wrong, change it below.'
    : `If that is wrong, upload the file again with "${field.label}" set under "Options for statements".`;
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

export function forThePage(card: Card, hasPreview: boolean): Card {
  const blocks = card.blocks.flatMap((block): Block[] => {
    if (block.type !== 'text' && block.type !== 'note') return [block];
    const line = block.line
      .map((span) =>
        typeof span === 'string' ? eachSentence(span, (sentence) => inPageWords(sentence, hasPreview)) : span,
      )
      .filter(Boolean);
    return line.length > 0 ? [{ ...block, line }] : [];
  });
  return { ...card, blocks };
}
