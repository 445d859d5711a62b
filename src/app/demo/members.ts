import { z } from 'zod';
import type { Button, Card, Press } from '../../ports/card.js';
import type { Reply } from '../../commands/command.js';
import type { Chat } from '../../ports/chat.js';
import type { CalendarDate } from '../../values/dates.js';
import type { Happening } from './journal.js';
import type { World } from './world.js';

export interface Seat {
  world: World;
  /** Whether the members grant each rule that they are shown, or never any. */
  grantRules: boolean;
  run(member: string, press: Press): Promise<Reply>;
  note(happening: Happening): void;
}

const openDecisions = z.array(
  z.object({ id: z.string(), vendor: z.string(), owner: z.string(), findings: z.array(z.string()) }),
);

type OpenDecision = z.output<typeof openDecisions>[number];

function buttonsOf({ blocks }: Card): Button[] {
  return blocks.flatMap((block) => (block.type === 'buttons' ? block.buttons : []));
}

/** The household at its chat. They answer a card by pressing a button that it shows, and do nothing unasked. */
export class Members implements Chat {
  readonly surface = 'slack';
  private readonly posts: { to: string | null; card: Card }[] = [];
  private readonly answered = new Set<string>();
  private postsRead = 0;

  constructor(private readonly seat: Seat) {}

  post(card: Card, to: { name: string } | null): Promise<string> {
    const post = { to: to?.name ?? null, card };
    this.seat.note({ kind: 'post', ...post });
    return Promise.resolve(String(this.posts.push(post) - 1));
  }

  update(reference: string, card: Card): Promise<void> {
    const post = this.posts[Number(reference)];
    if (post) post.card = card;
    return Promise.resolve();
  }

  /** True if anybody pressed anything. */
  async answerCards(today: CalendarDate): Promise<boolean> {
    const granted = this.seat.grantRules && (await this.grantOfferedRules());
    return (await this.answerDecisions(today)) || granted;
  }

  private async grantOfferedRules(): Promise<boolean> {
    const unread = this.posts.slice(this.postsRead);
    this.postsRead = this.posts.length;
    let granted = false;
    for (const { to, card } of unread) {
      const offer = buttonsOf(card).find(({ press }) => press.command === 'rules add');
      if (!to || !offer) continue;
      const { sentence } = z.object({ sentence: z.string() }).parse((await this.seat.run(to, offer.press)).data);
      this.seat.note({ kind: 'press', member: to, label: offer.label, about: 'an offer', rule: sentence });
      granted = true;
    }
    return granted;
  }

  private async answerDecisions(today: CalendarDate): Promise<boolean> {
    const waiting = this.posts.some(({ card }) => buttonsOf(card).some(({ press }) => press.command === 'decide'));
    const [reader] = this.seat.world.script.members;
    if (!waiting || !reader) return false;
    const open = openDecisions.parse((await this.seat.run(reader.name, { command: 'decisions', input: {} })).data);
    for (const decision of open) await this.answer(decision, today);
    return open.length > 0;
  }

  private async answer(decision: OpenDecision, today: CalendarDate): Promise<void> {
    const { id, owner, vendor } = decision;
    const onCard = this.posts
      .map(({ card }) => buttonsOf(card))
      .findLast((all) => all.some(({ press }) => press.input.id === id));
    const more = onCard?.find(({ press }) => press.command === 'more');
    const shown = onCard && [...onCard, ...(more ? buttonsOf((await this.seat.run(owner, more.press)).card) : [])];
    const { choice, suggestedBy } = this.mindOn(decision, today);
    const button = shown?.find(({ press }) => press.input.choice === choice);
    if (!button) throw new Error(`The card about ${vendor} (${decision.findings.join(', ')}) offers no "${choice}".`);
    if (suggestedBy && !this.answered.has(id)) {
      this.answered.add(id);
      return this.press(suggestedBy, button, vendor);
    }
    if (choice === 'done') this.seat.world.vendors.find(({ bill }) => bill.vendor === vendor)?.cancelOnWebsite();
    const always = shown?.find(({ press }) => press.command === 'always');
    if (!this.seat.grantRules || !always || (choice !== 'keep' && choice !== 'cancel'))
      return this.press(owner, button, vendor);
    const { card, data } = await this.seat.run(owner, always.press);
    const grants = buttonsOf(card);
    const place = grants.findIndex(({ press }) => press.input.choice === choice);
    return this.press(owner, grants[place] ?? button, vendor, z.array(z.string()).parse(data)[place]);
  }

  private mindOn({ vendor, findings }: OpenDecision, today: CalendarDate): { choice: string; suggestedBy?: string } {
    const { events } = this.seat.world.script;
    const rise = events
      .filter((event) => event.kind === 'rise')
      .findLast((event) => event.vendor === vendor && (event.announced ?? event.starts) <= today);
    const has = (...kinds: string[]): boolean => kinds.some((kind) => findings.includes(kind));
    if (has('double_charge', 'charge_after_cancel')) return { choice: 'dispute' };
    if (has('counter_offer')) return { choice: 'accept' };
    if (has('manual_step')) return { choice: this.isCancelling(vendor, rise?.answer) ? 'done' : 'ignore' };
    if (has('trial_converting')) return { choice: 'cancel' };
    if (has('price_rise') && rise) return { choice: rise.answer, suggestedBy: rise.suggestedBy };
    return { choice: has('big_renewal', 'notice_deadline') ? 'keep' : 'ignore' };
  }

  private isCancelling(vendor: string, answer: string | undefined): boolean {
    return answer === 'cancel' || this.seat.world.script.trials.some((trial) => trial.vendor === vendor);
  }

  private async press(member: string, { label, press }: Button, about: string, rule?: string): Promise<void> {
    this.seat.note({ kind: 'press', member, label, about, rule });
    await this.seat.run(member, press);
  }
}
