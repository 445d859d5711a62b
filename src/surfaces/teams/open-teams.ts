import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Services } from '../../ledger/services.js';
import { readBody } from '../../platform/http/request-body.js';
import type { ChatConnection } from '../chat-surface.js';
import { parseJson } from '../chat/parse-json.js';
import { SettingsWatch } from '../chat/settings-watch.js';
import { resumeSlowPresses } from '../chat/slow-presses.js';
import { WorkInHand } from '../chat/work-in-hand.js';
import { activitySchema, type Incoming } from './activity.js';
import { rejectionOf } from './admit.js';
import { checkTeams } from './check-teams.js';
import { Connector } from './connector.js';
import { learnAddresses } from './learn-addresses.js';
import { PUBLIC_CLOUD, type MicrosoftCloud, type TeamsSettings } from './microsoft-token.js';
import { onInvoke } from './on-invoke.js';
import { onMessage } from './on-message.js';
import { TeamsChat } from './teams-chat.js';
import type { TeamsContext } from './teams-context.js';

const LARGEST_REQUEST = 1024 * 1024;

async function activityOf(request: IncomingMessage): Promise<Incoming | undefined> {
  return activitySchema.safeParse(parseJson(String(await readBody(request, LARGEST_REQUEST)))).data;
}

async function answer(
  context: TeamsContext,
  settings: TeamsSettings,
  request: IncomingMessage,
): Promise<[number, object?]> {
  const { services, connector, work } = context;
  const activity = await activityOf(request);
  if (!activity) {
    if (!settings.local && !request.headers.authorization) return [401, { error: 'The request has no valid token.' }];
    return [400, { error: 'That is no activity: it needs a type, a serviceUrl, a sender and a conversation.' }];
  }
  const rejection = await rejectionOf(settings, connector, request.headers, activity);
  if (rejection) {
    services.log.debug(`A request to the Teams endpoint was refused. ${rejection.reason}`);
    return [rejection.status, { error: rejection.reason }];
  }
  const learned = learnAddresses(services, activity);
  if (activity.type === 'invoke') {
    void work.add(learned);
    const body = await onInvoke(context, activity);
    return body ? [200, body] : [501];
  }
  // An import can take longer than Teams waits, so a message is answered after it is acknowledged.
  if (activity.type === 'message') void work.add(learned.then(() => onMessage(context, activity)));
  else await learned;
  return [200];
}

export function openTeams(
  services: Services,
  settings: TeamsSettings,
  cloud: MicrosoftCloud = PUBLIC_CLOUD,
): Promise<ChatConnection> {
  const connector = new Connector(settings, cloud);
  const watch = new SettingsWatch(() => checkTeams(settings, cloud), services.log);
  const chat = new TeamsChat(services, connector, watch);
  const work = new WorkInHand(services.log);

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [status, body] = await answer({ services, connector, chat, work }, settings, request);
    response.writeHead(status, body && { 'content-type': 'application/json' }).end(body && JSON.stringify(body));
  }

  async function provenCaller(request: IncomingMessage): Promise<string | null> {
    const activity = await activityOf(request);
    return activity && !(await rejectionOf(settings, connector, request.headers, activity)) ? 'Teams' : null;
  }

  return Promise.resolve({
    chat,
    routes: [
      {
        path: '/api/messages',
        methods: ['POST'],
        maxBodyBytes: LARGEST_REQUEST,
        requestsPerMinute: 12_000,
        provenCaller,
        handle,
      },
    ],
    async start() {
      await watch.start();
      void work.add(resumeSlowPresses(services, 'teams'));
    },
    stop() {
      watch.stop();
      return work.finish();
    },
    problem: () => watch.problem ?? chat.problem,
  });
}
