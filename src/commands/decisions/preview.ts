import { z } from 'zod';
import { moveAction, unfinishedActions } from '../../actions/action.js';
import type { Letter } from '../../actions/letters/compose-letter.js';
import { writeLetter } from '../../actions/plan.js';
import { button, buttons, facts, note, plainCard, text } from '../../cards/blocks.js';
import type { Block, CommandInput, Field, Form } from '../../ports/card.js';
import { capitalised } from '../../cards/decisions/decision-card.js';
import { REQUEST_NOUNS } from '../../cards/decisions/finding-text.js';
import { mayDecide } from '../../review/card/deciders.js';
import { liveDecision } from '../../review/card/decision.js';
import { topicOf, VENDOR_REQUESTS } from '../../decisions/requests.js';
import { routeFor } from '../../review/card/view.js';
import { findBill } from '../../ledger/bills/bills.js';
import { recordEvent } from '../../ledger/history/events.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { mailboxForBill } from '../../ledger/evidence/mailboxes.js';
import { maySee } from '../../ledger/members/viewer.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, type Reply } from '../command.js';
import { billField, flag } from '../fields.js';
import { mailFlags, mailOptions } from './mail-flags.js';

const SEND_LABELS = { mail: ': send this', draft: ': save this draft', by_hand: ': show me how' };

function letterBlocks({ subject, body }: Letter, to: string | null): Block[] {
  return [facts({ To: to ?? 'Not known', Subject: subject }), { type: 'quote', text: body }];
}

function letterForm(
  { subject, body }: Letter,
  submitLabel: string,
  command: string,
  input: CommandInput,
  first: Field[],
): Form {
  const fields: Field[] = [
    ...first,
    { name: 'subject', label: 'Subject', type: 'text', required: true, value: subject },
    { name: 'message', label: 'Text', type: 'long_text', required: true, value: body },
  ];
  return { title: 'Edit the mail', fields, submitLabel, press: { command, input } };
}

function priceForm(input: CommandInput): Form {
  return {
    title: 'Name your price',
    fields: [{ name: 'target', label: 'The price to ask for', type: 'text', required: true }],
    submitLabel: 'Preview',
    press: { command: 'preview', input },
  };
}

export const preview = defineCommand({
  name: 'preview',
  summary: 'See, and edit, the mail that would go to a vendor',
  arguments: ['bill...'],
  input: mailFlags.pick({ target: true, revision: true }).extend({
    bill: billField,
    request: z.enum(VENDOR_REQUESTS).optional().describe(VENDOR_REQUESTS.join(', ')),
    edit: flag(),
    askPrice: flag(),
  }),
  who: 'member',
  async run({ services, member, surface }, { bill: typed, edit, askPrice, revision, ...flags }): Promise<Reply> {
    const ledger = await readLedger(services);
    const bill = await findBill(ledger, member, typed);
    // The mail is signed with its mailbox's address.
    const source = (await mailboxForBill(ledger, bill))?.source;
    if (source && !maySee(member, source)) throw new Refusal(`Only the owner of ${bill.vendor} can preview its mail.`);
    const planned = (await unfinishedActions(ledger, bill.id)).find(
      ({ state, request }) => state === 'planned' && request === (flags.request ?? request),
    );
    if (planned) {
      const letter = { subject: planned.subject ?? '', body: planned.body ?? '' };
      const controls = buttons(
        button('Edit the mail', 'preview', { bill: bill.id, edit: true }, { opensForm: true }),
        button('Stop the mail', 'stop', { bill: bill.id }),
      );
      const card = {
        title: `The mail planned for ${bill.vendor}`,
        blocks: [...letterBlocks(letter, planned.recipient), ...controls],
      };
      return {
        card,
        data: { to: planned.recipient, ...letter },
        form: edit ? letterForm(letter, 'Save', 'reword', { bill: bill.id }, []) : undefined,
      };
    }

    const decision = await liveDecision(ledger, bill.id);
    const findings = decision?.findings ?? [];
    const offered = VENDOR_REQUESTS.filter((each) => (decision ? decision.choices.includes(each) : each !== 'dispute'));
    const request = flags.request ?? (offered.includes('dispute') ? 'dispute' : 'cancel');
    const bargains = request === 'negotiate' || request === 'downgrade';
    const { target } = mailOptions(flags, bill.currency ?? ledger.household.currency);
    const letter = await writeLetter(ledger, bill, { purpose: request, ...topicOf(request, findings, target) });
    const isPosted = request === 'cancel' && bill.term.noticeBy === 'post';
    const to = (isPosted ? bill.term.noticeTo : bill.contact?.address) ?? null;
    const onCard: CommandInput = revision && offered.includes(request) ? { revision } : {};
    const input: CommandInput = { bill: bill.id, ...onCard, ...(flags.target ? { target: flags.target } : {}) };
    const route = isPosted ? 'by_hand' : await routeFor(ledger, bill);
    const maySend = source !== undefined && !isPosted;
    const blocks = [
      ...(route === 'by_hand'
        ? [
            text(
              isPosted
                ? "This must go by post. The bill's page has it ready to print."
                : 'I cannot send this, but you can copy it.',
            ),
          ]
        : []),
      ...letterBlocks(letter, to),
      ...buttons(
        button(`${capitalised(request)}${SEND_LABELS[route]}`, request, input, {
          style: request === 'cancel' ? 'danger' : 'primary',
        }),
        maySend && button('Edit the mail', 'preview', { ...input, request, edit: true }, { opensForm: true }),
        bargains && button('Name your price', 'preview', { ...input, request, askPrice: true }, { opensForm: true }),
        ...offered
          .filter((other) => other !== request)
          .map((other) => button(`Preview: ${other}`, 'preview', { bill: bill.id, ...onCard, request: other })),
      ),
      ...(surface === 'terminal' && route !== 'by_hand'
        ? [note(`To send it: renewals ${request} ${bill.id}, with --message TEXT for words of your own.`)]
        : []),
    ];
    const address: Field = { name: 'to', label: 'To', type: 'text', required: true, value: to ?? undefined };
    const form = edit
      ? letterForm(letter, 'Send', request, input, [address])
      : askPrice
        ? priceForm({ bill: bill.id, ...onCard, request })
        : undefined;
    return {
      card: { title: `The ${REQUEST_NOUNS[request]} at ${bill.vendor}`, blocks },
      data: { to, ...letter },
      form,
    };
  },
});

export const reword = defineCommand({
  name: 'reword',
  summary: 'Change the words of a mail that is planned',
  arguments: ['bill...'],
  input: mailFlags.pick({ subject: true, message: true }).extend({ bill: billField }),
  who: 'member',
  run: ({ services, member }, { bill: typed, subject, message }) =>
    writeLedger(services, async (writing) => {
      const bill = await findBill(writing, member, typed);
      if (!(await mayDecide(writing, member, bill, false)))
        throw new Refusal(`Only the owner of ${bill.vendor} can change its mail.`);
      if (!subject && !message) throw new Refusal('Give --subject, --message or both.');
      const planned = (await unfinishedActions(writing, bill.id)).find(({ state }) => state === 'planned');
      if (!planned) throw new Refusal(`No mail to ${bill.vendor} is waiting to leave.`);
      await moveAction(writing, planned, { subject, body: message, details: { writtenBy: 'member' } });
      await recordEvent(writing, {
        type: 'action.edited',
        billId: bill.id,
        memberId: member.id,
        summary: 'Changed the words of the planned mail.',
      });
      return { card: plainCard('Saved', `The mail to ${bill.vendor} goes in your words.`), data: { billId: bill.id } };
    }),
});
