import { Screen, type Shown } from '../../surfaces/chat/driver.js';
import { blockKitFault } from './block-schema.js';
import { readBlocks } from './read-blocks.js';

export const CHANNEL = 'CHOUSEHOLD';

export const slackIdOf = (name: string) => `U${name.toUpperCase()}`;
export const directChannelOf = (name: string) => `D${name.toUpperCase()}`;
/** From a user's id or their direct channel's. */
const nameOf = (id: string) => `${id.charAt(1)}${id.slice(2).toLowerCase()}`;

const refusal = (error: string) => ({ ok: false, error });

/** Slack's state, and the Web API's methods on it. */
export class Workspace {
  readonly screen = new Screen();
  readonly rejected: string[] = [];
  /** A message's `ts` or a view's id. */
  readonly ids = new Map<Shown, string>();
  /** Trigger ids that are still unused, and whose they are. */
  readonly triggers = new Map<string, string>();
  /** Names of people whose accounts are gone. */
  readonly departed = new Set<string>();
  botIsInChannel = true;
  /** What Slack says of both tokens, such as `token_revoked`. */
  tokenFault: string | null = null;
  /** Where a download is redirected, if not within the stand-in. */
  fileHost: string | null = null;
  private readonly posts: { channel: string; ts: string; metadata?: object }[] = [];
  private count = 0;

  newId() {
    return `1770000000.${String((this.count += 1)).padStart(6, '0')}`;
  }

  find(id: string) {
    return this.screen.all.find((shown) => this.ids.get(shown) === id);
  }

  draw(to: string, kind: Shown['kind'], raw: any, existing?: Shown) {
    const fault = blockKitFault(raw);
    if (fault) {
      this.rejected.push(fault);
      return refusal('invalid_blocks');
    }
    const shown = existing ?? ({} as Shown);
    const id = this.ids.get(shown) ?? this.newId();
    this.ids.set(shown, id);
    this.screen.draw(Object.assign(shown, { to, kind }, readBlocks(raw, nameOf)), existing);
    return { ok: true, ts: id, channel: to === 'channel' ? CHANNEL : directChannelOf(to), view: { id } };
  }

  drawModal(to: string, view: any, existing?: Shown) {
    return this.draw(to, view.submit ? 'form' : 'dialog', view, existing);
  }

  private channelRefusal(channel: string) {
    if (channel.startsWith('D')) return null;
    if (channel !== CHANNEL) return refusal('channel_not_found');
    return this.botIsInChannel ? null : refusal('not_in_channel');
  }

  call(method: string, args: any): object {
    switch (method) {
      case 'auth.test':
        return { ok: true, user: 'renewals', user_id: 'UBOT', bot_id: 'BBOT', team: 'Home', team_id: 'THOME' };
      case 'users.info':
        return { ok: true, user: { id: args.user, real_name: nameOf(args.user) } };
      case 'conversations.info':
        if (args.channel !== CHANNEL) return refusal('channel_not_found');
        return { ok: true, channel: { id: CHANNEL, name: 'bills', is_member: this.botIsInChannel } };
      case 'conversations.open':
        if (this.departed.has(nameOf(args.users))) return refusal('user_not_found');
        return { ok: true, channel: { id: directChannelOf(nameOf(args.users)) } };
      case 'conversations.history': {
        const messages = this.posts.filter(({ channel }) => channel === args.channel).toReversed();
        const shown = messages.map(({ ts, metadata }) => (args.include_all_metadata ? { ts, metadata } : { ts }));
        return this.channelRefusal(args.channel) ?? { ok: true, messages: shown };
      }
      case 'chat.postMessage': {
        const posted =
          this.channelRefusal(args.channel) ??
          this.draw(args.channel === CHANNEL ? 'channel' : nameOf(args.channel), 'message', args);
        if ('ts' in posted) this.posts.push({ ...posted, metadata: args.metadata && JSON.parse(args.metadata) });
        return posted;
      }
      case 'chat.postEphemeral':
        return this.channelRefusal(args.channel) ?? this.draw(nameOf(args.user), 'ephemeral', args);
      case 'chat.update': {
        const shown = this.find(args.ts);
        return shown?.kind === 'message' ? this.draw(shown.to, 'message', args, shown) : refusal('message_not_found');
      }
      case 'views.open': {
        const name = this.triggers.get(args.trigger_id);
        this.triggers.delete(args.trigger_id);
        return name ? this.drawModal(name, args.view) : refusal('expired_trigger_id');
      }
      case 'views.update': {
        const shown = this.find(args.view_id);
        return shown ? this.drawModal(shown.to, args.view, shown) : refusal('not_found');
      }
      case 'views.publish': {
        const name = nameOf(args.user_id);
        return this.draw(
          name,
          'home',
          args.view,
          this.screen.shownTo(name).find(({ kind }) => kind === 'home'),
        );
      }
      default:
        return refusal('unknown_method');
    }
  }
}
