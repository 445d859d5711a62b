import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Button, Press } from '../../../ports/card.js';
import { billPath, RUN_PATH, withQuery } from '../paths.js';
import { FormContext } from './form-context.js';

interface PostFormProps {
  action?: string;
  class?: string;
  enctype?: 'multipart/form-data';
  children: ComponentChildren;
}

/** The token comes first, so that an upload is known to be ours before any file of it is saved. */
export function PostForm({ action = RUN_PATH, children, ...attributes }: PostFormProps): VNode {
  const { formToken, from } = useContext(FormContext);
  return (
    <form method="post" action={action} {...attributes}>
      <input type="hidden" name="_token" value={formToken} />
      <input type="hidden" name="_from" value={from} />
      {children}
    </form>
  );
}

/** The page that shows what a command would only tell, if there is one. */
function pageFor({ command, input }: Press): string | null {
  const bill = typeof input['bill'] === 'string' ? input['bill'] : null;
  const isBare = Object.keys(input).length === 0;
  if (command === 'show' && bill) return billPath(bill);
  if (command === 'why' && bill && !('page' in input)) return `${billPath(bill)}#timeline`;
  if (command === 'decisions') return withQuery('/', { bill });
  if (command === 'list') return withQuery('/bills', { show: input['all'] ? 'all' : null });
  if (command === 'search') return withQuery('/bills', { q: String(input['text'] ?? '') });
  if (command === 'upcoming') return '/calendar';
  return isBare && ['rules', 'brief', 'report'].includes(command) ? `/${command}` : null;
}

/** `about` tells a screen reader which of many like buttons this is. */
export function PressButton({ button, about }: { button: Button; about?: string }): VNode {
  const { label, press, style } = button;
  const href = pageFor(press);
  const attributes = { class: style ? `button ${style}` : 'button', 'aria-label': about && `${label}: ${about}` };
  if (href) {
    return (
      <a href={href} {...attributes}>
        {label}
      </a>
    );
  }
  return (
    <PostForm class="press">
      <button name="_press" value={JSON.stringify(press)} {...attributes}>
        {label}
      </button>
    </PostForm>
  );
}
