import { once } from 'node:events';
import { writeLedger } from '../ledger/ledger.js';
import type { Services } from '../ledger/services.js';
import type { Routes } from '../platform/http/routes.js';
import { startHttpServer, type HttpServer } from '../platform/http/server.js';
import { mcpRoutes } from '../surfaces/mcp/routes.js';
import { webRoutes } from '../surfaces/web/routes.js';
import { startMonitoring } from './monitoring/start-monitoring.js';
import { signInLines, type Audience } from './offer-sign-in.js';
import { RunningWork } from './running-work.js';
import { SETUP_PARTS } from './setup/parts.js';

export interface RunningService {
  port: number;
  /** Stops taking work, and finishes what is in hand. */
  stop(): Promise<void>;
}

export async function startService(services: Services, { cookie }: { cookie?: string } = {}): Promise<RunningService> {
  const { config, log } = services;
  const lasting: Routes[] = [];
  const routes = (): Routes[] => [...work.routes, ...lasting];
  let server: HttpServer | undefined;
  const work: RunningWork = new RunningWork(services, () => server?.setRoutes(routes()));
  const stops: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    for (const step of stops.splice(0).toReversed()) await step();
  };
  try {
    // From the first start on, mail files count as new or as baseline.
    await writeLedger(services, () => Promise.resolve());
    stops.push(() => work.stop());
    await work.start();
    const monitoring = startMonitoring(services, work);
    stops.push(() => monitoring.stop());
    const host = { chats: work.chats, parts: SETUP_PARTS, followSettings: () => work.followSettings(), cookie };
    lasting.push(...monitoring.routes, ...mcpRoutes(services), ...webRoutes(services, host));
    const started = await startHttpServer({ host: config.host, port: config.port, routes: routes(), log });
    server = started;
    stops.push(() => started.close());
    return { port: started.port, stop };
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
      : ['No chat is connected, so cards show on that page. Slack or Teams is set up there, under Connections.']),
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
