import { Tokenizer } from 'htmlparser2';

export interface Element {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: (Element | string)[];
}

/** Deeper tags are dropped and their text is kept, so that walking the tree cannot exhaust the stack. */
const MAX_DEPTH = 200;
const VOID = new Set('area base br col embed hr img input link meta source track wbr'.split(' '));
const KEPT_ATTRIBUTES = new Set('content datetime hidden href itemprop itemscope itemtype style type'.split(' '));
/** What an opening tag closes when the sender left it open, and the tags that end the search for it. */
const IMPLIED_ENDS = new Map([
  ['td', { closes: ['td', 'th'], within: ['tr', 'table'] }],
  ['th', { closes: ['td', 'th'], within: ['tr', 'table'] }],
  ['tr', { closes: ['tr'], within: ['table'] }],
  ['li', { closes: ['li'], within: ['ul', 'ol', 'table'] }],
  ['p', { closes: ['p'], within: ['div', 'td', 'th', 'li', 'blockquote'] }],
  ['a', { closes: ['a'], within: ['td', 'th'] }],
  ['body', { closes: ['head'], within: [] }],
]);

/** Built on the tokenizer, because the library's own parser takes quadratic time over unclosed tags. */
export function parseTree(html: string): Element {
  const root: Element = { name: '', attributes: {}, children: [] };
  const open = [root];
  let opening = root;
  let attribute = '';
  let value = '';

  const append = (child: Element | string): void => void open.at(-1)?.children.push(child);
  const close = (names: readonly string[], within: readonly string[]): void => {
    const index = open.findLastIndex(({ name }) => names.includes(name) || within.includes(name));
    if (index > 0 && names.includes(open[index]?.name ?? '')) open.length = index;
  };
  const enter = (selfClosed: boolean): void => {
    const implied = IMPLIED_ENDS.get(opening.name);
    if (implied) close(implied.closes, implied.within);
    append(opening);
    const empty = VOID.has(opening.name) || (selfClosed && opening.name !== 'td');
    if (!empty && open.length < MAX_DEPTH) open.push(opening);
  };
  const ignore = (): void => {};

  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext: (start, end) => append(html.slice(start, end)),
      ontextentity: (codePoint) => append(String.fromCodePoint(codePoint)),
      onopentagname: (start, end) => {
        opening = { name: html.slice(start, end).toLowerCase(), attributes: {}, children: [] };
      },
      onattribname: (start, end) => {
        attribute = html.slice(start, end).toLowerCase();
        value = '';
      },
      onattribdata: (start, end) => void (value += html.slice(start, end)),
      onattribentity: (codePoint) => void (value += String.fromCodePoint(codePoint)),
      onattribend: () => {
        if (KEPT_ATTRIBUTES.has(attribute)) opening.attributes[attribute] ??= value;
      },
      onopentagend: () => enter(false),
      onselfclosingtag: () => enter(true),
      onclosetag: (start, end) => {
        const name = html.slice(start, end).toLowerCase();
        close([name], name === 'table' ? [] : ['table']);
      },
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return root;
}

/** At most `limit` characters, so that nested elements do not each copy the whole mail. */
export function textOf(element: Element, limit: number): string {
  let text = '';
  for (const child of element.children) {
    if (text.length >= limit) break;
    text += typeof child === 'string' ? child : textOf(child, limit - text.length);
  }
  return text.slice(0, limit);
}
