import type { ComponentChildren, VNode } from 'preact';
import type { Block, Card } from '../../../ports/card.js';
import { LineView } from './line.js';
import { PressButton } from './press.js';

type Table = Extract<Block, { type: 'table' }>;

/** Ids are for typing in a terminal. Where each row has its button, nobody needs them. */
function TableView({ columns, rows }: Omit<Table, 'type'>): VNode {
  const hasButtons = rows.some(({ button }) => button);
  const shown = columns.flatMap((name, index) => (name === 'Id' && hasButtons ? [] : [{ name, index }]));
  return (
    <table class="rows">
      {columns.some(Boolean) && (
        <thead>
          <tr>
            {shown.map(({ name }) => (name ? <th scope="col">{name}</th> : <td />))}
            {hasButtons && <td />}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map(({ cells, button }) => (
          <tr>
            {shown.map(({ name, index }) =>
              index === 0 && cells[0] ? <th scope="row">{cells[0]}</th> : <td data-label={name}>{cells[index]}</td>,
            )}
            {hasButtons && <td class="row-button">{button && <PressButton button={button} about={cells[0]} />}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function blockView(block: Block, Heading: 'h2' | 'h3'): VNode {
  switch (block.type) {
    case 'text':
    case 'note':
      return (
        <p class={block.type === 'note' ? 'note' : undefined}>
          <LineView line={block.line} />
        </p>
      );
    case 'heading':
      return <Heading>{block.text}</Heading>;
    case 'quote':
      return <blockquote>{block.text}</blockquote>;
    case 'facts':
      return (
        <dl class="facts">
          {block.facts.map(({ label, value }) => (
            <div>
              <dt>{label}</dt>
              <dd>
                <LineView line={value} />
              </dd>
            </div>
          ))}
        </dl>
      );
    case 'table':
      return <TableView {...block} />;
    case 'buttons':
      return (
        <div class="buttons">
          {block.buttons.map((button) => (
            <PressButton button={button} />
          ))}
        </div>
      );
  }
}

/** A card without its title. `isPage` says that the title is the page's own, so its headings rank one higher. */
export function Blocks({ card, isPage }: { card: Pick<Card, 'blocks'>; isPage?: boolean }): VNode {
  return <>{card.blocks.map((block) => blockView(block, isPage ? 'h2' : 'h3'))}</>;
}

interface PanelProps {
  title: string;
  id?: string;
  /** Beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, id, aside, children }: PanelProps): VNode {
  return (
    <section class="card" id={id}>
      <div class="card-title">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
