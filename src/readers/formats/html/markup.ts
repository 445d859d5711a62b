import { textOf, type Element } from './tree.js';

const MAX_ITEMS = 20;
const MAX_JSON_LENGTH = 200_000;
const MAX_VALUE_LENGTH = 300;

/** The schema.org items of a page. Microdata comes back in the shape of JSON-LD. */
export function collectMarkup(root: Element): unknown[] {
  const items: unknown[] = [];
  const visit = (element: Element, scope: Record<string, unknown> | null): void => {
    const { itemprop, itemscope, itemtype, type } = element.attributes;
    if (element.name === 'script') {
      if (type?.toLowerCase().includes('ld+json')) items.push(...parseJson(textOf(element, MAX_JSON_LENGTH)));
      return;
    }
    const item = itemscope === undefined ? null : { '@type': itemtype?.split('/').at(-1) };
    if (scope && itemprop && /^[a-z]{1,40}$/i.test(itemprop)) scope[itemprop] ??= item ?? valueOf(element);
    else if (item) items.push(item);
    for (const child of element.children) if (typeof child !== 'string') visit(child, item ?? scope);
  };
  visit(root, null);
  return items.slice(0, MAX_ITEMS);
}

function valueOf(element: Element): string {
  const { content, datetime, href } = element.attributes;
  return (content ?? datetime ?? href ?? textOf(element, MAX_VALUE_LENGTH)).trim();
}

function parseJson(text: string): unknown[] {
  try {
    const parsed: unknown = JSON.parse(text);
    return Array.isArray(parsed) ? parsed.slice(0, MAX_ITEMS) : [parsed];
  } catch {
    // Broken markup is common, and the visible text says the same.
    return [];
  }
}
