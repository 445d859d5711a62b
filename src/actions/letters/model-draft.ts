import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { isModelCapReached } from '../../ledger/history/model-spend.js';
import type { Services } from '../../ledger/services.js';
import type { Model } from '../../ports/model.js';
import { actionById, moveAction, type Action } from '../action.js';
import { strayFigures } from './stray-figures.js';

const LONGEST_DRAFT = 2500;
const LINK_OR_ADDRESS = /(?:https?:\/\/|www\.|@)[^\s,;)]{1,200}/g;

const PROMPT = new URL('draft-prompt.txt', import.meta.url);
const Draft = z.object({ body: z.string().describe('The whole mail as plain text, from greeting to signature.') });

function staysWithinFacts(draft: string, template: string): boolean {
  const strayLinks = (draft.match(LINK_OR_ADDRESS) ?? []).filter((link) => !template.includes(link.replace(/\.$/, '')));
  return draft.length <= LONGEST_DRAFT && strayLinks.length === 0 && strayFigures(draft, template).length === 0;
}

/** Null where the model gives nothing usable, or strays from the template's facts. */
export async function reword(model: Model, template: string): Promise<string | null> {
  const { answer } = await model.ask({ instructions: await readFile(PROMPT, 'utf8'), input: template, answer: Draft });
  const draft = answer?.body.replace(/[^\P{Cc}\n]/gu, '').trim();
  return draft && staysWithinFacts(draft, template) ? draft : null;
}

/** Lets the model reword a bargaining mail. The template, which holds only the ledger's facts, stands if it cannot or strays. */
export async function improveWording(services: Services, action: Action): Promise<void> {
  const { model, log } = services;
  const { request, step, body, details } = action;
  const bargains = (request === 'negotiate' || request === 'downgrade') && (step === 'opening' || step === 'counter');
  if (!model || !bargains || !body || details.writtenBy || (await isModelCapReached(await readLedger(services))))
    return;
  const draft = await reword(model, body).catch((error: unknown) => {
    log.warn({ err: error }, 'The model could not draft a mail, so the template is sent');
    return null;
  });
  const change = draft
    ? { body: draft, details: { writtenBy: 'model' as const } }
    : { details: { writtenBy: 'template' as const } };
  await writeLedger(services, async (writing) => {
    // The owner may have put in their own words meanwhile.
    const current = await actionById(writing, action.id);
    if (current?.state === 'planned' && !current.details.writtenBy) await moveAction(writing, current, change);
  });
}
