import { readLedger, writeLedger } from '../ledger/ledger.js';
import { isModelCapReached } from '../ledger/history/model-spend.js';
import type { Services } from '../ledger/services.js';
import { actionById, moveAction, type Action } from './action.js';
import { strayFigures } from './letters/stray-figures.js';

const LONGEST_DRAFT = 2500;
const LINK_OR_ADDRESS = /(?:https?:\/\/|www\.|@)[^\s,;)]{1,200}/g;

const INSTRUCTIONS =
  'Rewrite this mail from a customer to a vendor so that it is short, warm and persuasive. Keep its language, its request, ' +
  'its signature and every figure exactly as written. Add no fact, figure, link, threat or promise. Give only the body.';

function staysWithinFacts(draft: string, template: string): boolean {
  const strayLinks = (draft.match(LINK_OR_ADDRESS) ?? []).filter((link) => !template.includes(link.replace(/\.$/, '')));
  return draft.length <= LONGEST_DRAFT && strayLinks.length === 0 && strayFigures(draft, template).length === 0;
}

/** Lets Claude reword a bargaining mail. The template, which holds only the ledger's facts, stands if it cannot or strays. */
export async function improveWording(services: Services, action: Action): Promise<void> {
  const { claude, log } = services;
  const { request, step, body, details } = action;
  const bargains = (request === 'negotiate' || request === 'downgrade') && (step === 'opening' || step === 'counter');
  if (!claude || !bargains || !body || details.writtenBy || (await isModelCapReached(await readLedger(services))))
    return;
  const draft = await claude.draft({ instructions: INSTRUCTIONS, facts: body }).catch((error: unknown) => {
    log.warn({ err: error }, 'Claude could not draft a mail, so the template is sent');
    return null;
  });
  const change =
    draft && staysWithinFacts(draft, body)
      ? { body: draft, details: { writtenBy: 'model' as const } }
      : { details: { writtenBy: 'template' as const } };
  await writeLedger(services, async (writing) => {
    // The owner may have put in their own words meanwhile.
    const current = await actionById(writing, action.id);
    if (current?.state === 'planned' && !current.details.writtenBy) await moveAction(writing, current, change);
  });
}
