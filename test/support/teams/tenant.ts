import { Screen, type Shown } from '../../surfaces/chat/driver.js';
import type { Answer } from '../../surfaces/chat/faulty-server.js';
import { adaptiveCardFault } from './card-check.js';
import { readCard } from './read-card.js';

export const CHANNEL = '19:bills@thread.tacv2';

export const accountOf = (name: string) => ({ id: `29:${name}`, name, aadObjectId: `entra-${name.toLowerCase()}` });
export const chatOf = (name: string) => `a:${name}`;

function nameOf(userId: string) {
  const name = userId.replace(/^(29:|entra-)/, '');
  return `${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

/** `channel`, a person's name, or the id of some other group. */
function audienceOf(conversationId: string) {
  if (conversationId.startsWith('a:')) return conversationId.slice(2);
  return conversationId.startsWith(CHANNEL) ? 'channel' : conversationId;
}

const refusal = (status: number, code: string): Answer => ({ status, body: { error: { code, message: code } } });

const BLOCKED: Answer = {
  status: 403,
  body: { errorCode: 209, message: JSON.stringify({ subCode: 'MessageWritesBlocked', details: 'Blocked.' }, null, 2) },
};

/** Teams' state, and the Bot Connector's calls on it. */
export class Tenant {
  readonly screen = new Screen();
  readonly rejected: string[] = [];
  readonly ids = new Map<Shown, string>();
  /** Names of people to whom the bot may not write. */
  readonly closed = new Set<string>();
  /** Names of people who have added the app for themselves. Else only a team that has it lets the bot write to them. */
  readonly installed = new Set<string>();
  isInTeam = false;
  secretHasExpired = false;
  /** Teams has both ways of saying that the bot is blocked. */
  saysBlockedBy: 'subCode' | 'code' = 'subCode';
  private count = 0;

  newId() {
    return String((this.count += 1));
  }

  draw(to: string, kind: Shown['kind'], card: any, existing?: Shown): Shown | null {
    const fault = adaptiveCardFault(card);
    if (fault) {
      this.rejected.push(fault);
      return null;
    }
    const shown = this.screen.draw({ to, kind, ...readCard(card) }, existing);
    if (!existing) this.ids.set(shown, this.newId());
    return shown;
  }

  /** `path` is what follows `/v3/conversations`. */
  call(method: string, path: string[], body: any): Answer {
    const [conversationId, area, id = ''] = path;
    if (!conversationId) {
      const name = nameOf(body.members[0].id);
      if (!body.channelData?.tenant?.id) return refusal(400, 'BadArgument');
      const mayOpen = this.installed.has(name) || (this.isInTeam && body.members[0].id.startsWith('29:'));
      return this.closed.has(name) || !mayOpen
        ? refusal(403, 'ForbiddenOperationException')
        : { status: 201, body: { id: chatOf(name) } };
    }
    if (area === 'members') return { body: accountOf(nameOf(id)) };
    const to = audienceOf(conversationId);
    if (this.closed.has(to)) return this.saysBlockedBy === 'code' ? refusal(403, 'ConversationBlockedByUser') : BLOCKED;
    const existing = method === 'PUT' ? this.screen.shownTo(to).find((shown) => this.ids.get(shown) === id) : undefined;
    if (method === 'PUT' && !existing) return refusal(404, 'ActivityNotFoundInConversation');
    const shown = body.text ? null : this.draw(to, 'message', body.attachments[0].content, existing);
    return shown ? { body: { id: this.ids.get(shown) } } : refusal(400, 'BadSyntax');
  }
}
