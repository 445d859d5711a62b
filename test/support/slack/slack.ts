import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { slackManifest } from '../../../src/surfaces/slack/slack-manifest.js';
import { buttonOf, ChatFaults, throughMore, type ChatDriver, type Shown } from '../../surfaces/chat/driver.js';
import { startFaultyServer, type Answer } from '../../surfaces/chat/faulty-server.js';
import { stateOf } from './read-blocks.js';
import { httpTransport, SIGNING_SECRET, socketTransport } from './transports.js';
import { CHANNEL, directChannelOf, slackIdOf, Workspace } from './workspace.js';

const BOT_TOKEN = 'xoxb-for-tests';
const APP_TOKEN = 'xapp-for-tests';

/** As Slack marks up the addresses in a message: a label loses its scheme, and a long one its end. */
const withLinks = (text: string) =>
  text.replace(/(?<=^| )(?:https:\/\/(\S+)|[a-z]+\.(?:com|example)(?= |$))/gi, (typed, rest?: string) =>
    rest ? `<${typed}|${rest.length > 30 ? `${rest.slice(0, 30)}…` : rest}>` : `<http://${typed}|${typed}>`,
  );

/** Slack on loopback. A person is named by one capitalised word, and Alex has the id `UALEX`. */
export async function startSlack({ transport: mode = 'http' as 'http' | 'socket' } = {}) {
  const workspace = new Workspace();
  const { screen } = workspace;
  const faults = new ChatFaults();
  const calls: string[] = [];
  const scopes = slackManifest(null).oauth_config.scopes.bot;
  const files = new Map<string, Uint8Array>();
  const responders = new Map<string, { name: string; source?: Shown }>();

  function answer({ url: path = '', headers }: IncomingMessage, body: string): Answer {
    const [, area, name = ''] = path.split('/');
    const args: any = area === 'api' ? Object.fromEntries(new URLSearchParams(body)) : {};
    const token = headers.authorization?.replace('Bearer ', '') ?? args.token;
    if (area?.startsWith('files')) {
      const mayRead = token === BOT_TOKEN && scopes.includes('files:read');
      if (!mayRead) return { status: 302, headers: { location: `${url}/?redir=${encodeURIComponent(path)}` } };
      // As on Enterprise Grid.
      if (area === 'files')
        return { status: 302, headers: { location: `${workspace.fileHost ?? url}/files-origin/${name}` } };
      return { body: files.get(name), status: files.has(name) ? 200 : 404 };
    }
    if (area === 'respond') {
      const responder = responders.get(name);
      if (!responder) return { status: 404 };
      const message = JSON.parse(body);
      const replaced = message.replace_original ? responder.source : undefined;
      const to = replaced?.to ?? (message.response_type === 'in_channel' ? 'channel' : responder.name);
      return { status: workspace.draw(to, replaced?.kind ?? 'ephemeral', message, replaced).ok ? 200 : 400 };
    }
    calls.push(name);
    const opensSocket = name === 'apps.connections.open';
    if (token !== (opensSocket ? APP_TOKEN : BOT_TOKEN)) return { body: { ok: false, error: 'invalid_auth' } };
    if (workspace.tokenFault) return { body: { ok: false, error: workspace.tokenFault } };
    if (opensSocket) return { body: { ok: true, url: url.replace('http', 'ws') } };
    for (const key of ['blocks', 'view']) if (args[key]) args[key] = JSON.parse(args[key]);
    return { headers: { 'x-oauth-scopes': scopes.join(',') }, body: workspace.call(name, args) };
  }

  const operationOf = ({ url: path }: IncomingMessage) =>
    path === '/api/chat.postMessage' ? 'post' : path === '/api/chat.update' ? 'update' : 'other';
  const { server, url, close } = await startFaultyServer(faults, operationOf, answer);
  const transport = mode === 'socket' ? socketTransport(server) : httpTransport();

  function waysToAnswer(name: string, source?: Shown) {
    const id = randomUUID();
    responders.set(id, { name, source });
    workspace.triggers.set(id, name);
    return { trigger_id: id, response_url: `${url}/respond/${id}` };
  }

  const from = (name: string) => ({ team: { id: 'THOME' }, user: { id: slackIdOf(name) } });
  const event = (body: object, { id = `Ev${randomUUID()}`, retry = 0 } = {}) =>
    transport.deliver('events_api', { type: 'event_callback', team_id: 'THOME', event_id: id, event: body }, retry);
  const directMessage = (name: string, text: string, more: object = {}) => ({
    type: 'message',
    channel_type: 'im',
    channel: directChannelOf(name),
    user: slackIdOf(name),
    ts: workspace.newId(),
    text,
    ...more,
  });
  const replyTo = (name: string, body: object) => {
    const before = new Set(screen.all);
    return screen.after(
      () => event(body),
      (shown) => shown.to === name && !before.has(shown),
    );
  };

  /** Keeps a file, and gives what a message says of it. */
  function share(file: Parameters<ChatDriver['upload']>[1]) {
    const id = randomUUID();
    const bytes = Buffer.from(file.content);
    files.set(id, bytes);
    return { id, name: file.name, size: bytes.length, url_private_download: `${url}/files/${id}` };
  }

  function whereIs(name: string, shown: Shown) {
    const id = workspace.ids.get(shown);
    if (shown.kind === 'home' || shown.kind === 'dialog') {
      const { trigger_id } = waysToAnswer(name);
      return { trigger_id, container: { type: 'view', view_id: id }, view: { ...shown.raw, id } };
    }
    const channel = shown.kind === 'message' && shown.to !== 'channel' ? directChannelOf(shown.to) : CHANNEL;
    const container = {
      type: 'message',
      message_ts: id,
      channel_id: channel,
      is_ephemeral: shown.kind === 'ephemeral',
    };
    return { ...waysToAnswer(name, shown), container, channel: { id: channel } };
  }

  const driver: ChatDriver = {
    surface: 'slack',
    env: {
      SLACK_BOT_TOKEN: BOT_TOKEN,
      SLACK_CHANNEL: CHANNEL,
      SLACK_API_URL: `${url}/api/`,
      ...(mode === 'socket' ? { SLACK_APP_TOKEN: APP_TOKEN } : { SLACK_SIGNING_SECRET: SIGNING_SECRET }),
    },
    faults,
    rejected: workspace.rejected,
    idOf: slackIdOf,
    mention: (name) => `<@${slackIdOf(name)}>`,
    attach: (serviceUrl) => transport.attach(serviceUrl),
    shownTo: (to) => screen.shownTo(to),
    waitFor: (to, words) => screen.waitFor(to, words),
    command: (name, text) =>
      screen.after(
        async () => {
          const request = {
            command: '/renewals',
            text,
            team_id: 'THOME',
            channel_id: CHANNEL,
            user_id: slackIdOf(name),
          };
          const reply = await transport.deliver('slash_commands', { ...request, ...waysToAnswer(name) });
          if (reply) workspace.draw(reply.response_type === 'in_channel' ? 'channel' : name, 'ephemeral', reply);
        },
        ({ to, kind }) => to === name && (kind === 'ephemeral' || kind === 'form'),
      ),
    say: (name, text) => replyTo(name, directMessage(name, withLinks(text))),
    upload(name, file, text = '') {
      return replyTo(name, directMessage(name, text, { subtype: 'file_share', files: [share(file)] }));
    },
    press: throughMore(screen, async (name, shown, label, forge) => {
      const { action_id, value } = buttonOf(shown, label);
      const action = { type: 'button', action_id, value: forge ? JSON.stringify(forge(JSON.parse(value))) : value };
      await transport.deliver('interactive', {
        type: 'block_actions',
        ...from(name),
        ...whereIs(name, shown),
        actions: [action],
      });
    }),
    async submit(name, form, answers) {
      const view = {
        ...form.raw,
        id: workspace.ids.get(form),
        state: { values: stateOf(form.raw, { ...form.fields, ...answers }) },
      };
      const response = await transport.deliver('interactive', { type: 'view_submission', ...from(name), view });
      if (response.view) workspace.drawModal(name, response.view, form);
      else
        Object.assign(form, {
          fields: { ...form.fields, ...answers },
          error: Object.values(response.errors).join(' '),
        });
      return form;
    },
    remove: (shown) => screen.remove(shown),
    async close() {
      transport.drop();
      await close();
    },
  };

  return {
    ...driver,
    url,
    workspace,
    transport,
    /** The Web API methods that were called, in order. */
    calls,
    /** What `auth.test` says is granted. */
    scopes,
    event,
    directMessage,
    share,
    openHome: (name: string) =>
      screen.after(
        () => event({ type: 'app_home_opened', user: slackIdOf(name), tab: 'home' }),
        ({ to, kind }) => to === name && kind === 'home',
      ),
  };
}
