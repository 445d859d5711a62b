import type { RuleDraft } from '../policy/rule.js';
import { ruleSentence } from '../policy/rules.js';
import { toDecimal } from '../values/money.js';
import { button, buttons, note, text } from './blocks.js';
import type { Card, CommandInput } from '../ports/card.js';

export const RULES_CAN_BE_REVOKED = 'The command "rules" lists your rules, and revokes any of them in one press.';

function inputFor({ effect, scope, ceiling }: RuleDraft): CommandInput {
  return {
    effect,
    ...(scope.kind === 'vendor'
      ? { vendor: scope.vendor }
      : scope.kind === 'category'
        ? { category: scope.category }
        : { [scope.kind]: true }),
    ...(ceiling ? { ceiling: `${toDecimal(ceiling)} ${ceiling.currency}`, every: ceiling.interval } : {}),
  };
}

export function ruleOfferCard(rule: RuleDraft, times: number): Card {
  return {
    title: 'Shall I stop asking?',
    blocks: [
      text(`You have given the same answer ${times} times. This rule would give it for you:`),
      text({ strong: `${ruleSentence(rule)}.` }),
      ...buttons(button('Grant this rule', 'rules add', inputFor(rule), { style: 'primary' })),
      note(`I offer this only once. ${RULES_CAN_BE_REVOKED}`),
    ],
  };
}
