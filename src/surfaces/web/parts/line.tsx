import type { VNode } from 'preact';
import type { Line, Span } from '../../../ports/card.js';

function spanView(span: Span): VNode | string {
  if (typeof span === 'string') return span;
  if ('strong' in span) return <strong>{span.strong}</strong>;
  if ('mention' in span) return span.mention.name;
  if (!/^https?:\/\//i.test(span.link)) return span.label;
  return (
    <a href={span.link} target="_blank" rel="noopener noreferrer">
      {span.label}
    </a>
  );
}

export function LineView({ line }: { line: Line }): VNode {
  return <>{line.map(spanView)}</>;
}
