import type { ServerResponse } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import type { Services } from '../../ledger/services.js';
import { isRelayed } from '../../platform/http/relayed.js';
import type { Route } from '../../platform/http/route.js';
import type { openMetrics } from './metrics.js';
import type { Watched } from './vitals.js';

const DATABASE_TIMEOUT_MS = 3000;

/** Probes come often, and from behind a proxy they share one address. */
const PROBE = { methods: ['GET', 'HEAD'], maxBodyBytes: 0, requestsPerMinute: 6000 };

function answer(response: ServerResponse, status: number, contentType: string, body: string): void {
  response.writeHead(status, { 'content-type': contentType, 'cache-control': 'no-store' }).end(body);
}

async function databaseAnswers({ database }: Services): Promise<boolean> {
  const answered = new AbortController();
  return Promise.race([
    database.read.household.count().then(() => true),
    pause(DATABASE_TIMEOUT_MS, false, { signal: answered.signal }),
  ])
    .catch(() => false)
    .finally(() => answered.abort());
}

export function monitoringRoutes(services: Services, watched: Watched): Route[] {
  let metrics: Promise<ReturnType<typeof openMetrics>> | undefined;
  return [
    // It asks nothing of the database: restarting this process would not mend that.
    {
      ...PROBE,
      path: '/healthz',
      handle: (_request, response) => answer(response, 200, 'application/json', '{"ok":true}\n'),
    },
    {
      ...PROBE,
      path: '/readyz',
      // An outage at Slack or Google is no reason to turn other requests away, so neither is judged here.
      async handle(_request, response) {
        const checks = { database: await databaseAnswers(services), jobs: watched.jobs.health().ok };
        const ok = checks.database && checks.jobs;
        answer(response, ok ? 200 : 503, 'application/json', `${JSON.stringify({ ok, ...checks })}\n`);
      },
    },
    {
      ...PROBE,
      path: '/metrics',
      requestsPerMinute: 120,
      async handle(request, response) {
        if (isRelayed(request))
          return answer(
            response,
            403,
            'text/plain',
            'The metrics are not served through a proxy. Scrape the port itself.\n',
          );
        metrics ??= import('./metrics.js').then((loaded) => loaded.openMetrics(services, watched));
        const { contentType, text } = await (await metrics)();
        answer(response, 200, contentType, text);
      },
    },
  ];
}
