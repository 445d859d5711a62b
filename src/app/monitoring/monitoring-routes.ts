import { setTimeout as pause } from 'node:timers/promises';
import type { Services } from '../../ledger/services.js';
import { isRelayed } from '../../platform/http/origin.js';
import { limits, newRoutes, type Routes } from '../../platform/http/routes.js';
import { openMetrics } from './metrics.js';
import type { Watched } from './vitals.js';

const DATABASE_TIMEOUT_MS = 3000;

/** Probes come often, and from behind a proxy they share one address. */
const PROBE = { maxBodyBytes: 0, requestsPerMinute: 6000 };

async function databaseAnswers({ database }: Services): Promise<boolean> {
  const answered = new AbortController();
  return Promise.race([
    database.read.household.count().then(() => true),
    pause(DATABASE_TIMEOUT_MS, false, { signal: answered.signal }),
  ])
    .catch(() => false)
    .finally(() => answered.abort());
}

export function monitoringRoutes(services: Services, watched: Watched): Routes[] {
  const routes = newRoutes();
  // It asks nothing of the database: restarting this process would not mend that.
  routes.get('/healthz', limits(PROBE), (c) => c.json({ ok: true }));

  // An outage at Slack or Google is no reason to turn other requests away, so neither is judged here.
  routes.get('/readyz', limits(PROBE), async (c) => {
    const checks = { database: await databaseAnswers(services), jobs: watched.jobs.health().ok };
    const ok = checks.database && checks.jobs;
    return c.json({ ok, ...checks }, ok ? 200 : 503);
  });

  // The process is watched only from the first scrape on, since most households never scrape it.
  let scrape: ReturnType<typeof openMetrics> | undefined;
  routes.get('/metrics', limits({ ...PROBE, requestsPerMinute: 120 }), async (c) => {
    if (isRelayed(c)) return c.text('The metrics are not served through a proxy. Scrape the port itself.\n', 403);
    const { contentType, text } = await (scrape ??= openMetrics(services, watched))();
    return c.body(text, 200, { 'content-type': contentType });
  });
  return [routes];
}
