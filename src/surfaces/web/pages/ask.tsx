import type { VNode } from 'preact';
import { LONGEST_QUESTION } from '../../../commands/talk/small-talk.js';
import { Blocks } from '../parts/card.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';
import { ask } from './query.js';

export function AskBox({ focused }: { focused?: boolean }): VNode {
  return (
    <form class="search ask" role="search" aria-label="Ask Renewals" action="/ask">
      <input
        type="search"
        name="q"
        aria-label="Your question"
        placeholder="What is due next week?"
        maxLength={LONGEST_QUESTION}
        autocomplete="off"
        autofocus={focused}
      />
      <button class="button">Ask</button>
    </form>
  );
}

export async function askPage(visit: Visit): Promise<View> {
  const question = visit.url.searchParams.get('q') ?? '';
  const { card } = await ask(visit, 'ask', { text: question });
  const body = (
    <div class="stack narrow">
      <AskBox focused={question === ''} />
      <article class="card">
        <h2>{card.title}</h2>
        <Blocks card={card} />
      </article>
    </div>
  );
  const lead = question.length <= LONGEST_QUESTION && question.replace(/\p{C}/gu, ' ');
  return { title: 'Ask', lead, section: '/', from: '/', body };
}
