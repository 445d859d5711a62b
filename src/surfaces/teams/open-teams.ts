import type { Services } from '../../ledger/services.js';
import { limits, newRoutes, type HttpContext } from '../../platform/http/routes.js';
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

async function activityOf(c: HttpContext): Promise<Incoming | undefined> {
  return activitySchema.safeParse(parseJson(await c.req.text())).data;
}

async function answer(context: TeamsContext, settings: TeamsSettings, c: HttpContext): Promise<Response> {
  const { services, connector, work } = context;
  const activity = await activityOf(c);
  if (!activity) {
    if (!settings.local && !c.req.header('authorization'))
      return c.json({ error: 'The request has no valid token.' }, 401);
    return c.json({ error: 'That is no activity: it needs a type, a serviceUrl, a sender and a conversation.' }, 400);
  }
  const rejection = await rejectionOf(settings, connector, c.req.header(), activity);
  if (rejection) {
    services.log.debug(`A request to the Teams endpoint was refused. ${rejection.reason}`);
    return c.json({ error: rejection.reason }, rejection.status);
  }
  const learned = learnAddresses(services, activity);
  if (activity.type === 'invoke') {
    void work.add(learned);
    const body = await onInvoke(context, activity);
    return body ? c.json(body) : c.body(null, 501);
  }
  // An import can take longer than Teams waits, so a message is answered after it is acknowledged.
  if (activity.type === 'message') void work.add(learned.then(() => onMessage(context, activity)));
  else await learned;
  return c.body(null);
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

  async function provenCaller(c: HttpContext): Promise<string | null> {
    const activity = await activityOf(c);
    return activity && !(await rejectionOf(settings, connector, c.req.header(), activity)) ? 'Teams' : null;
  }
  const routes = newRoutes().post(
    '/api/messages',
    limits({ maxBodyBytes: LARGEST_REQUEST, requestsPerMinute: 12_000, provenCaller }),
    (c) => answer({ services, connector, chat, work }, settings, c),
  );

  return Promise.resolve({
    chat,
    routes: [routes],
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
