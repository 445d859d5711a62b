import type { Line, Person, Span } from '../../ports/card.js';
import { oneLine, visible, webLink } from '../chat/literal-text.js';

export type Element = { type: string } & Record<string, unknown>;

export interface MentionEntity {
  type: 'mention';
  text: string;
  mentioned: { id: string; name: string };
}

export type TextStyle = { weight?: 'Bolder'; size?: 'Small' | 'Medium'; isSubtle?: true; color?: 'Attention' };

const STAND_INS: Record<string, string> = {
  '[': '［',
  ']': '］',
  '<': '‹',
  '>': '›',
  '*': '∗',
  _: 'ˍ',
  '~': '∼',
  '`': 'ˋ',
  '\\': '∖',
};

/** A text run is literal, but for a date formula and a mention's tag. */
function literal(text: string): string {
  return visible(text).replace(/\{(?=\{)|<(?=\/?at\b)/gi, '$&\u200b');
}

/** For the few places that Teams reads as Markdown: marks give way to look-alikes, and addresses are broken up. */
export function withoutMarkdown(text: string): string {
  return literal(text)
    .replaceAll('\n', ' ')
    .replace(/[[\]<>*~`\\]|(?<![a-z\d])_|_(?![a-z\d])/gi, (mark) => STAND_INS[mark] ?? '')
    .replace(/:(?=\/\/)|\.(?=[a-z]{2})|&(?=#?\w{1,10};)/gi, '$&\u200b')
    .replace(/^ *(?=[-+#]|\d{1,9}[.)] )/, '\u200b');
}

function runOf(span: Span, style: TextStyle): Element {
  const run = (text: string, more: object = {}): Element => ({
    type: 'TextRun',
    text: literal(text),
    ...style,
    ...more,
  });
  if (typeof span === 'string') return run(span);
  if ('strong' in span) return run(span.strong, { weight: 'Bolder' });
  if ('mention' in span) return run(span.mention.name);
  const link = webLink(span);
  if (!link) return run(span.label);
  return run(link.label, { color: 'Accent', underline: true, selectAction: { type: 'Action.OpenUrl', url: link.url } });
}

function mentionTag({ name, teamsId }: Person, mentions: MentionEntity[]): string {
  const shown = withoutMarkdown(oneLine(name, 80));
  if (!teamsId) return shown;
  const text = `<at>${shown}</at>`;
  if (!mentions.some((each) => each.text === text))
    mentions.push({ type: 'mention', text, mentioned: { id: teamsId, name: shown } });
  return text;
}

function markdownOf(span: Span, mentions: MentionEntity[]): string {
  if (typeof span === 'string') return withoutMarkdown(span);
  if ('strong' in span) return span.strong.trim() && `**${withoutMarkdown(span.strong.trim())}**`;
  if ('mention' in span) return mentionTag(span.mention, mentions);
  const link = webLink(span);
  if (!link) return withoutMarkdown(span.label);
  return `[${withoutMarkdown(link.label)}](${link.url.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}

/** Only a line that mentions somebody is drawn as Markdown, since only there does Teams take a mention. */
export function lineElements(line: Line, mentions: MentionEntity[], style: TextStyle = {}): Element[] {
  if (line.some((span) => typeof span === 'object' && 'mention' in span && span.mention.teamsId)) {
    return [{ type: 'TextBlock', wrap: true, text: line.map((span) => markdownOf(span, mentions)).join(''), ...style }];
  }
  const inlines = line.map((span) => runOf(span, style)).filter(({ text }) => text !== '');
  return inlines.length > 0 ? [{ type: 'RichTextBlock', inlines }] : [];
}
