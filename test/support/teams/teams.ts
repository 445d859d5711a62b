import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { buttonOf, ChatFaults, throughMore, type ChatDriver, type Shown } from '../../surfaces/chat/driver.js';
import { startFaultyServer, type Answer } from '../../surfaces/chat/faulty-server.js';
import { APP_ID, APP_PASSWORD, BOT_TOKEN, issuerAnswer, signedToken, TENANT_ID } from './issuer.js';
import { accountOf, CHANNEL, chatOf, Tenant } from './tenant.js';

const BOT = { id: `28:${APP_ID}`, name: 'Renewals' };

/**
 * Teams on loopback. Alex adds the bot to the team at the first `attach`, and is known by a `29:` id; everybody else
 * is known by their Entra id. With `signed` there are real tokens both ways, so `openTeams` must be given `cloud`.
 */
export async function startTeams({ signed = false, addedBy = 'Alex' as string | null } = {}) {
  const tenant = new Tenant();
  const { screen } = tenant;
  const faults = new ChatFaults();
  const files = new Map<string, Uint8Array>();
  let endpoint = '';

  function answer({ url: path = '', method = '', headers }: IncomingMessage, body: string): Answer {
    const [, area, name = '', ...rest] = path.split('/').map(decodeURIComponent);
    if (area === 'files') return headers.authorization ? { status: 400 } : { body: files.get(name) };
    if (tenant.secretHasExpired && path.endsWith('/token'))
      return { status: 401, body: { error: 'invalid_client', error_codes: [7000222] } };
    if (area !== 'v3') return issuerAnswer(url, path, body) ?? { status: 404 };
    if (signed && (tenant.secretHasExpired || headers.authorization !== `Bearer ${BOT_TOKEN}`)) return { status: 401 };
    return tenant.call(method, rest, body && JSON.parse(body));
  }

  const operationOf = ({ url: path = '', method }: IncomingMessage) =>
    method === 'PUT' ? 'update' : path.endsWith('/activities') ? 'post' : 'other';
  const { url, close } = await startFaultyServer(faults, operationOf, answer);

  /** From `name`, in the team's channel, in their own chat, or in the group chat with the id `where`. */
  function activity(name: string, where: string, more: object): any {
    if (where === 'channel') tenant.isInTeam = true;
    if (where === name) tenant.installed.add(name);
    const conversation =
      where === 'channel'
        ? { id: `${CHANNEL};messageid=1`, conversationType: 'channel', isGroup: true }
        : where === name
          ? { id: chatOf(name), conversationType: 'personal' }
          : { id: where, conversationType: 'groupChat', isGroup: true };
    const channelData = { tenant: { id: TENANT_ID }, ...(where === 'channel' && { team: { id: CHANNEL } }) };
    const envelope = { id: randomUUID(), channelId: 'msteams', serviceUrl: url, recipient: BOT, channelData };
    return { ...envelope, from: accountOf(name), conversation: { ...conversation, tenantId: TENANT_ID }, ...more };
  }

  const post = (
    body: object,
    headers: Record<string, string> = signed ? { authorization: `Bearer ${signedToken(url)}` } : {},
  ) =>
    fetch(endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });

  async function deliver(body: object): Promise<any> {
    const response = await post(body);
    const text = await response.text();
    if (!response.ok) throw new Error(`The service answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : null;
  }

  function message(name: string, where: string, text: string, more: object = {}) {
    const entities = [...text.matchAll(/<at>(.*?)<\/at>/g)].map(([tag, who = '']) => ({
      type: 'mention',
      text: tag,
      mentioned: who === BOT.name ? BOT : { id: accountOf(who).id, name: who },
    }));
    return activity(name, where, { type: 'message', text, entities, ...more });
  }

  function replyTo(name: string, body: object) {
    const before = new Set(screen.all);
    return screen.after(
      () => deliver(body),
      (shown) => shown.to === name && !before.has(shown),
    );
  }

  async function invoke(name: string, shown: Shown, { type, verb }: any, data: any) {
    const [invoked, value] =
      type === 'Action.Execute'
        ? ['adaptiveCard/action', { action: { type, verb, data }, trigger: 'manual' }]
        : [data.msteams?.type ?? 'task/submit', { data }];
    if (shown.kind !== 'message' && invoked !== 'task/submit') tenant.rejected.push(`A dialog cannot send ${invoked}.`);
    const where = shown.kind === 'message' ? shown.to : 'channel';
    const response = await deliver(
      activity(name, where, { type: 'invoke', name: invoked, value, replyToId: tenant.ids.get(shown) }),
    );
    if (response.task)
      tenant.draw(name, 'dialog', response.task.value.card.content, invoked === 'task/submit' ? shown : undefined);
    else if (typeof response.value !== 'string') tenant.draw(shown.to, shown.kind, response.value, shown);
    else
      screen.draw({
        to: name,
        kind: 'ephemeral',
        text: response.value,
        buttons: [],
        fields: {},
        error: null,
        raw: response,
      });
  }

  const addBot = (name: string, where = 'channel') =>
    deliver(activity(name, where, { type: 'conversationUpdate', membersAdded: [BOT] }));

  const driver: ChatDriver = {
    surface: 'teams',
    env: signed
      ? { TEAMS_APP_ID: APP_ID, TEAMS_APP_PASSWORD: APP_PASSWORD, TEAMS_TENANT_ID: TENANT_ID }
      : { TEAMS_LOCAL: 'true' },
    faults,
    rejected: tenant.rejected,
    idOf: (name) => (name === 'Alex' ? accountOf(name).id : accountOf(name).aadObjectId),
    mention: (name) => `<at>${name}</at>`,
    async attach(serviceUrl) {
      const isFirst = !endpoint;
      endpoint = `${serviceUrl}/api/messages`;
      if (isFirst && addedBy) await addBot(addedBy);
    },
    shownTo: (to) => screen.shownTo(to),
    waitFor: (to, words) => screen.waitFor(to, words),
    command: (name, text) => replyTo(name, message(name, 'channel', `<at>Renewals</at>&nbsp;${text}`)),
    say: (name, text) => replyTo(name, message(name, name, text)),
    upload(name, file, text = '') {
      const id = randomUUID();
      files.set(id, Buffer.from(file.content));
      const content = { downloadUrl: `${url}/files/${id}` };
      const attachments = [
        { contentType: 'application/vnd.microsoft.teams.file.download.info', name: file.name, content },
      ];
      return replyTo(name, message(name, name, text, { attachments }));
    },
    press: throughMore(screen, (name, shown, label, forge) => {
      const action = buttonOf(shown, label);
      const { renewals } = action.data;
      return invoke(name, shown, action, {
        ...action.data,
        renewals: forge ? { ...renewals, press: forge(renewals.press) } : renewals,
      });
    }),
    async submit(name, form, answers) {
      const action = buttonOf(form, '');
      const filled = Object.entries({ ...form.fields, ...answers }).map(([field, value]) => [field, String(value)]);
      await invoke(name, form, action, { ...action.data, ...Object.fromEntries(filled) });
      return form;
    },
    remove: (shown) => screen.remove(shown),
    close,
  };

  const cloud = { loginUrl: `${url}/login`, metadataUrl: `${url}/metadata` };
  /** What a client does when a card that asks to be refreshed comes into view. */
  function look(name: string, shown: Shown) {
    const value = { action: shown.raw.refresh.action, trigger: 'automatic' };
    const replyToId = tenant.ids.get(shown);
    return deliver(activity(name, shown.to, { type: 'invoke', name: 'adaptiveCard/action', value, replyToId }));
  }

  return { ...driver, look, url, cloud, tenant, activity, message, post, deliver, addBot };
}
