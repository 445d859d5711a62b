import type { Card, Form } from '../../../src/ports/card.js';
import { cardBlocks, messageFor } from '../../../src/surfaces/slack/block-kit.js';
import { cardModal, formModal } from '../../../src/surfaces/slack/modals.js';
import { drawCard } from '../../../src/surfaces/teams/adaptive-card.js';
import { drawForm } from '../../../src/surfaces/teams/form-card.js';
import { blockKitFault } from '../../support/slack/block-schema.js';
import { adaptiveCardFault, nodesOf } from '../../support/teams/card-check.js';

/** Every kind of markup that either platform reads, all pointing at `evil`. */
export const HOSTILE =
  '<!channel> <@UEVIL> <https://evil.example|x> [x](https://evil.example) <at>evil</at> *evil* _evil_ `evil` :evil: &lt; {{DATE(evil)}} \u202e';

const SLACK_MARKUP = /<[^<>]*(evil|channel)|[*_`:]evil[*_`:]|&(?!amp;|lt;|gt;)\w+;/i;
const TEAMS_MARKDOWN = /\]\(https:\/\/evil|:\/\/evil|<at>evil|[*_`]evil[*_`]/;
const TEAMS_ANYWHERE = /\{\{DATE|<at>evil/;

function slackFaults(sent: any): string[] {
  const markup: string[] = sent.text ? [sent.text] : [];
  const faults = [blockKitFault(sent)];
  JSON.stringify(sent, (_key, value) => {
    if (value?.type === 'mrkdwn') markup.push(value.verbatim ? value.text : '<!channel> may be linked');
    return value;
  });
  return [...faults, ...markup.map((text) => SLACK_MARKUP.exec(text)?.[0])].flatMap((fault) =>
    fault ? `Slack: ${fault}` : [],
  );
}

function teamsFaults(card: any): string[] {
  const markup = nodesOf(card).flatMap(({ type, text, label }) => [
    TEAMS_ANYWHERE.exec(text ?? '')?.[0],
    TEAMS_MARKDOWN.exec(type === 'TextBlock' ? text : (label ?? ''))?.[0],
  ]);
  return [adaptiveCardFault(card), ...markup].flatMap((fault) => (fault ? `Teams: ${fault}` : []));
}

/** What either platform would refuse, or would read as markup, wherever this card is drawn. */
export function cardFaults(card: Card): string[] {
  const views = [cardModal(card), { type: 'home', blocks: cardBlocks(card, 'home') }];
  return [...[messageFor(card, 'post'), ...views].flatMap(slackFaults), ...teamsFaults(drawCard(card, 'post'))];
}

export function formFaults(form: Form): string[] {
  return [...slackFaults(formModal(form)), ...teamsFaults(drawForm(form, 'dialog', HOSTILE))];
}
