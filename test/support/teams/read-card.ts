import type { Shown } from '../../surfaces/chat/driver.js';
import { nodesOf } from './card-check.js';

function wordsOf(node: any): string[] {
  if (node.type === 'RichTextBlock') {
    return [
      node.inlines.map(({ text, selectAction }: any) => (selectAction ? `${text} ${selectAction.url}` : text)).join(''),
    ];
  }
  if (node.type === 'TextBlock') return [node.text.replace(/<at>(.*?)<\/at>/g, '@$1').replaceAll('**', '')];
  if (node.type === 'Action.OpenUrl') return [];
  if (node.type.startsWith('Action.')) return [`[${node.title}]`];
  return node.type.startsWith('Input.') ? [node.label ?? node.title] : [];
}

/** What a person sees of an Adaptive Card. */
export function readCard(raw: any): Omit<Shown, 'to' | 'kind'> {
  const nodes = nodesOf(raw);
  const inputs = nodes.filter(({ type }) => type.startsWith('Input.'));
  const refusal = nodes.find(({ style }) => style === 'attention');
  return {
    raw,
    text: nodes.flatMap(wordsOf).join('\n'),
    buttons: nodes
      .filter(({ type }) => type.startsWith('Action.') && type !== 'Action.OpenUrl')
      .map((action) => ({ label: action.title, payload: action })),
    fields: Object.fromEntries(
      inputs.map(({ id, type, value = '' }) => [id, type === 'Input.Toggle' ? value === 'true' : value]),
    ),
    error: refusal ? nodesOf(refusal).flatMap(wordsOf).join(' ') : null,
  };
}
