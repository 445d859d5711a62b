import type { Line, Span } from '../../ports/card.js';
import { clip, oneLine, visible, webLink } from '../chat/literal-text.js';

/** Slack has no way to escape its four marks, so they give way to characters that look like them. */
const STAND_INS: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '*': '∗',
  _: 'ˍ',
  '~': '∼',
  '`': 'ˋ',
};

/** An underscore within a word marks nothing, and mail addresses need theirs. */
const MARKS = /[&<>*~`]|(?<![a-z\d])_|_(?![a-z\d])/gi;

function escaped(text: string): string {
  return visible(text)
    .replace(/^>/gm, '›')
    .replace(MARKS, (mark) => STAND_INS[mark] ?? '')
    .replace(/:(?=[\w+-]{1,60}:)/g, ':\u200b');
}

/** Cuts the text and not its escapes, so that no entity is left in half. */
function escapedWithin(text: string, limit: number): string {
  let result = escaped(clip(text, limit));
  for (let length = limit; result.length > limit; result = escaped(clip(text, length))) {
    length = Math.floor(length * 0.8);
  }
  return result;
}

export function mentionOf(slackId: string | null): string | null {
  return slackId && /^\w+$/.test(slackId) ? `<@${slackId}>` : null;
}

function spanMarkup(span: Span, room: number): string {
  if (typeof span === 'string') return escapedWithin(span, room);
  if ('strong' in span) return span.strong.trim() && `*${escapedWithin(oneLine(span.strong, room), room - 2)}*`;
  if ('mention' in span) return mentionOf(span.mention.slackId) ?? escapedWithin(span.mention.name, room);
  const link = webLink(span);
  return link ? `<${link.url.replaceAll('|', '%7C')}|${escaped(link.label)}>` : escapedWithin(span.label, room);
}

export function mrkdwn(line: Line, limit: number): string {
  let markup = '';
  for (const span of line) {
    const room = limit - markup.length;
    const next = room > 2 ? spanMarkup(span, room) : '';
    if (next.length <= room) markup += next;
  }
  return markup;
}

/** Slack shortens a long link's label. It also links a bare name such as "hey.com", which was typed with no scheme. */
function typedLink(target: string, label: string | undefined): string {
  return label && [`http://${label}`, `http://${label}/`].includes(target) ? label : target.replace(/^mailto:/, '');
}

/** What somebody typed, without the markup that Slack adds. A mention leaves its id. */
export function typedText(markup: string): { text: string; mentions: { id: string; name: string | null }[] } {
  const mentions: { id: string; name: string | null }[] = [];
  const decoded = (text: string): string =>
    text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  const text = markup.replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (whole, target: string, label?: string) => {
    if (/^(https?|mailto):/.test(target)) return typedLink(target, label);
    if (!target.startsWith('@')) return /^([#!]|[a-z]+:)/.test(target) ? label || target : whole;
    mentions.push({ id: target.slice(1), name: label ? decoded(label) : null });
    return target.slice(1);
  });
  return { text: decoded(text), mentions };
}
