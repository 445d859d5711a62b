import { z } from 'zod';
import type { Card, Person } from '../../ports/card.js';
import { readLedger, writeLedger, type LedgerStore } from '../../ledger/ledger.js';
import type { Chat } from '../../ports/chat.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { parseJson } from '../chat/parse-json.js';
import { RateLimited } from '../chat/rate-limited.js';
import type { SettingsWatch } from '../chat/settings-watch.js';
import type { Account } from './activity.js';
import { drawCard, reportingItself } from './adaptive-card.js';
import {
  addressSchema,
  CHANNEL,
  findAddress,
  forgetAddress,
  saveDirectChat,
  userKey,
  type Address,
} from './addresses.js';
import { ConnectorRefusal, type Connector, type Outgoing } from './connector.js';

const postedSchema = addressSchema.extend({ activityId: z.string() });

type Posted = z.output<typeof postedSchema>;

export function referenceTo({ serviceUrl, conversationId, activityId }: Posted): string {
  return JSON.stringify({ serviceUrl, conversationId, activityId });
}

function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ConnectorRefusal && statuses.includes(error.status);
}

function unlessRefused(error: unknown): null {
  if (hasStatus(error, 400, 403, 404)) return null;
  throw error;
}

function isGone(error: unknown): boolean {
  const codes = ['BotNotInConversationRoster', 'ConversationBlockedByUser', 'MessageWritesBlocked'];
  return hasStatus(error, 404) || (error instanceof ConnectorRefusal && codes.includes(error.code ?? ''));
}

/** Posts and updates the outbox's cards. */
export class TeamsChat implements Chat {
  readonly surface = 'teams';
  /** Why the last post or update failed, if no setting is to blame. */
  problem: string | null = null;

  constructor(
    private readonly store: LedgerStore,
    private readonly connector: Connector,
    private readonly settings: Pick<SettingsWatch, 'problem'>,
  ) {}

  async post(card: Card, to: Person | null, messageId: string): Promise<string | null> {
    const drawn = drawCard(card, 'post');
    const message = { title: card.title, card: to ? drawn : reportingItself(drawn, messageId) };
    const posted = await this.watched(to ? this.toMember(to, message) : this.toChannel(message));
    return posted && referenceTo(posted);
  }

  async update(reference: string, card: Card): Promise<void> {
    const { data: posted } = postedSchema.safeParse(parseJson(reference));
    // An emulator may have named no activity.
    if (!posted) return;
    const updated = this.connector.update(posted, posted.activityId, {
      title: card.title,
      card: drawCard(card, 'post'),
    });
    await this.watched(updated.catch((error: unknown) => (isGone(error) ? undefined : Promise.reject(error))));
  }

  /** Null where Teams does not let the bot write to them. `near` is a conversation that they share with it. */
  async toPerson(account: Account, message: Outgoing, near: Address | null): Promise<Posted | null> {
    const key = userKey(account.aadObjectId ?? account.id);
    const known = await findAddress(await readLedger(this.store), key);
    const address = known ?? (near && (await this.openChat(near, account.id)));
    if (!address) return null;
    try {
      const activityId = await this.connector.send(address, message);
      if (!known) await writeLedger(this.store, (writing) => saveDirectChat(writing, account, address));
      return { ...address, activityId };
    } catch (error) {
      if (!hasStatus(error, 403, 404)) throw error;
      if (known) await writeLedger(this.store, (writing) => forgetAddress(writing, key));
      return null;
    }
  }

  /** An Entra id opens a chat only with somebody who has added the app themselves, so the `29:` id is asked for first. */
  private async openChat(near: Address, id: string): Promise<Address | null> {
    const listed = id.startsWith('29:') ? null : await this.connector.memberOf(near, id).catch(unlessRefused);
    return this.connector.openChat(near, listed?.id ?? id).catch(unlessRefused);
  }

  private async toMember({ teamsId }: Person, message: Outgoing): Promise<Posted | null> {
    if (!teamsId) return null;
    return this.toPerson({ id: teamsId }, message, await findAddress(await readLedger(this.store), CHANNEL));
  }

  private async toChannel(message: Outgoing): Promise<Posted | null> {
    const channel = await findAddress(await readLedger(this.store), CHANNEL);
    if (!channel) return null;
    try {
      return { ...channel, activityId: await this.connector.send(channel, message) };
    } catch (error) {
      if (!isGone(error)) throw error;
      this.store.log.warn(
        'The bot is no longer in its Teams channel. A member can add it to a team or group chat again.',
      );
      await writeLedger(this.store, (writing) => forgetAddress(writing, CHANNEL));
      return null;
    }
  }

  private async watched<T>(call: Promise<T>): Promise<T> {
    try {
      const result = await call;
      this.problem = null;
      return result;
    } catch (error) {
      if (error instanceof RateLimited) throw error;
      const isSetting = error instanceof Refusal;
      const problem = isSetting ? error.message : `Teams did not take a card: ${messageOf(error)}`;
      (isSetting ? this.settings : this).problem = problem;
      throw new Error(problem, { cause: error });
    }
  }
}
