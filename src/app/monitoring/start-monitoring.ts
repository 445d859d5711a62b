import { setTimeout as pause } from 'node:timers/promises';
import type { Services } from '../../ledger/services.js';
import type { Routes } from '../../platform/http/routes.js';
import { reportFailingJobs } from './failing-jobs.js';
import { createHeartbeat } from './heartbeat.js';
import { monitoringRoutes } from './monitoring-routes.js';
import { takeVitals, type Watched } from './vitals.js';

const EVERY_MS = 60_000;
/** Just after a start the daily pass and the chats need a moment, and the monitor should not wait a minute for it. */
const FIRST_PAUSE_MS = 1000;

/** It runs beside the jobs and not as one, since it must notice when they stop. */
export function startMonitoring(services: Services, watched: Watched): { routes: Routes[]; stop(): Promise<void> } {
  const { config, log } = services;
  const stopping = new AbortController();
  const { signal } = stopping;
  const beat = config.heartbeatUrl ? createHeartbeat(config.heartbeatUrl, log) : null;

  async function watch(): Promise<void> {
    let pauseMs = FIRST_PAUSE_MS;
    while (await pause(pauseMs, true, { signal }).catch(() => false)) {
      const isWell = !beat || (await beat(await takeVitals(services, watched), signal));
      await reportFailingJobs(services).catch((error: unknown) =>
        log.warn({ err: error }, 'Failing jobs could not be reported'),
      );
      pauseMs = isWell ? EVERY_MS : Math.min(2 * pauseMs, EVERY_MS);
    }
  }

  const watching = watch();
  return {
    routes: monitoringRoutes(services, watched),
    stop() {
      stopping.abort();
      return watching;
    },
  };
}
