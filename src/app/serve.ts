import { once } from 'node:events';
import { connectRoutes } from '../commands/connections/connect-routes.js';
import { listenToProviders } from '../intake/connections/listen.js';
import { writeLedger } from '../ledger/ledger.js';
import type { Services } from '../ledger/services.js';
import { startHttpServer } from '../platform/http/server.js';
import { startJobs } from '../platform/jobs/start-jobs.js';
import { mcpRoutes } from '../surfaces/mcp/routes.js';
import { webRoutes } from '../surfaces/web/routes.js';
import { jobKinds } from './job-kinds.js';
import { startMonitoring } from './monitoring/start-monitoring.js';
import { signInLines, type Audience } from './offer-sign-in.js';
import { openChats } from './open-chats.js';

export interface RunningService {
  port: number;
  /** Stops taking work, and finishes what is in hand. */
  stop(): Promise<void>;
}

export async function startService(services: Services, { cookie }: { cookie?: string } = {}): Promise<RunningService> {
  const { config, database, log } = services;
  const stops: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    for (const step of stops.splice(0).toReversed()) await step();
  };
  try {
    // From the first start on, mail files count as new or as baseline.
    await writeLedger(services, () => Promise.resolve());
    const chats = await openChats(services);
    const jobs = await startJobs(
      database,
      jobKinds(
        services,
        chats.map(({ chat }) => chat),
      ),
      log,
    );
    stops.push(() => jobs.stop());
    const monitoring = startMonitoring(services, { jobs, chats });
    stops.push(() => monitoring.stop());
    for (const connection of chats) {
      await connection.start();
      stops.push(() => connection.stop());
    }
    const listening = await listenToProviders(services);
    stops.push(() => listening.stop());
    const routes = [
      ...monitoring.routes,
      ...chats.flatMap((connection) => connection.routes),
      ...listening.routes,
      ...connectRoutes(services),
      ...mcpRoutes(services),
      ...webRoutes(services, chats, cookie),
    ];
    const server = await startHttpServer({ host: config.host, port: config.port, routes, log });
    stops.push(() => server.close());
    return { port: server.port, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export async function untilSignalled(): Promise<void> {
  await Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
}

function welcome({ config }: Services, port: number): string[] {
  const host = config.host.includes(':') ? `[${config.host}]` : config.host;
  return [
    `Renewals is running at http://${host}:${port}/`,
    ...(config.slack || config.teams
      ? []
      : ['No chat is connected, so cards show on that page. "renewals setup" connects Slack or Teams.']),
  ];
}

export async function serve(services: Services, print: (line: string) => void, audience: Audience): Promise<void> {
  const signalled = untilSignalled();
  const service = await startService(services);
  const { port } = service;
  for (const line of [...welcome(services, port), ...(await signInLines(services, { ...audience, port }))]) print(line);
  await signalled;
  services.log.info('Stopping');
  await service.stop();
}
