import { App, HTTPReceiver, isValidSlackRequest, webApi, type ViewSubmitAction } from '@slack/bolt';
import type { Services } from '../../ledger/services.js';
import { handOver, limits, newRoutes, type HttpContext, type Routes } from '../../platform/http/routes.js';
import type { ChatConnection } from '../chat-surface.js';
import { SettingsWatch } from '../chat/settings-watch.js';
import { resumeSlowPresses } from '../chat/slow-presses.js';
import { WorkInHand } from '../chat/work-in-hand.js';
import { AppHome } from './app-home.js';
import { checkPosting } from './check-slack.js';
import { onCommand } from './on-command.js';
import { onMention, onMessage } from './on-message.js';
import { onPress } from './on-press.js';
import { onSubmit } from './on-submit.js';
import { clientOptions, sdkLogger, type SlackSettings } from './slack-api.js';
import { SlackChat } from './slack-chat.js';
import type { SlackContext } from './slack-context.js';
import { SocketMode } from './socket-mode.js';

const EVENTS_PATH = '/slack/events';
const LARGEST_REQUEST = 1024 * 1024;
/** Bolt would answer 404 after three seconds, even to a press that a starved machine is about to acknowledge. */
const GIVE_UP_MS = 30_000;

function listen(app: App, context: SlackContext, work: WorkInHand): void {
  const home = new AppHome(context);
  // Any name, since a workspace may have given the command another.
  app.command(/^\//, ({ command, ack }) => work.add(onCommand(context, command, ack)));
  app.action({}, ({ body, ack }) => work.add(onPress(context, home, body, ack)));
  app.view<ViewSubmitAction>({ type: 'view_submission' }, ({ body, ack }) =>
    work.add(onSubmit(context, home, body, ack)),
  );
  app.event('message', ({ body }) => work.add(onMessage(context, body)));
  app.event('app_mention', ({ body }) => work.add(onMention(context, body)));
  app.event('app_home_opened', async ({ event }) => {
    if (event.tab !== 'messages') await work.add(home.open(event.user));
  });
}

function eventRoutes(receiver: HTTPReceiver, signingSecret: string): Routes {
  async function provenCaller({ req }: HttpContext): Promise<string | null> {
    const headers = {
      'x-slack-signature': String(req.header('x-slack-signature')),
      'x-slack-request-timestamp': Number(req.header('x-slack-request-timestamp')),
    };
    return isValidSlackRequest({ signingSecret, headers, body: await req.text() }) ? 'Slack' : null;
  }
  const eventLimits = limits({ maxBodyBytes: LARGEST_REQUEST, requestsPerMinute: 12_000, provenCaller });
  return newRoutes().post(EVENTS_PATH, eventLimits, (c) => handOver(c, receiver.requestListener));
}

export function openSlack(services: Services, settings: SlackSettings): Promise<ChatConnection> {
  const { log } = services;
  const { botToken, appToken, signingSecret } = settings;
  const logger = sdkLogger(log);
  const http = signingSecret
    ? new HTTPReceiver({
        signingSecret,
        endpoints: EVENTS_PATH,
        unhandledRequestTimeoutMillis: GIVE_UP_MS,
        logger,
      })
    : null;
  const app = new App({
    // Given a token, Bolt would ask Slack about it at once, and fail for good if Slack is down.
    authorize: () => Promise.resolve({ botToken }),
    // Socket Mode makes a receiver for each connection.
    receiver: http ?? { init: () => {}, start: () => Promise.resolve(), stop: () => Promise.resolve() },
    clientOptions: clientOptions(settings, log),
    convoStore: false,
    ignoreSelf: false,
    logger,
  });
  const client = new webApi.WebClient(botToken, clientOptions(settings, log));
  const watch = new SettingsWatch(() => checkPosting(settings), log);
  const chat = new SlackChat(client, settings.channel, watch);
  const work = new WorkInHand(log);
  listen(app, { services, settings, client, chat }, work);
  const socket = appToken ? new SocketMode(app, { ...settings, appToken }, log) : null;

  return Promise.resolve({
    chat,
    routes: http && signingSecret ? [eventRoutes(http, signingSecret)] : [],
    async start() {
      await watch.start();
      await socket?.start();
      void work.add(resumeSlowPresses(services, 'slack'));
    },
    async stop() {
      watch.stop();
      await work.finish();
      await socket?.stop();
      await work.finish();
    },
    problem: () => watch.problem ?? socket?.problem ?? chat.problem,
  });
}
