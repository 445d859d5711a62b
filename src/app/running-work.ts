import { connectRoutes } from '../commands/connections/connect-routes.js';
import { listenToProviders } from '../intake/connections/listen.js';
import type { Services } from '../ledger/services.js';
import type { Routes } from '../platform/http/routes.js';
import { startJobs, type JobsHealth, type RunningJobs } from '../platform/jobs/start-jobs.js';
import type { ChatConnection } from '../surfaces/chat-surface.js';
import { jobKinds } from './job-kinds.js';
import { openChats } from './open-chats.js';
import { changedSettings } from './open-services.js';

/** For settings that were changed through another process. */
const LOOK_EVERY_MS = 5000;
const BETWEEN: JobsHealth = { ok: false, problem: 'New settings are being taken on.', running: 0, waiting: 0 };

/**
 * All of the service that its settings shape: the jobs, the chats and the ways of hearing of mail. When the settings in
 * the ledger change, it stops as for a shutdown, changes `services` in place, and starts again.
 */
export class RunningWork {
  /** Always the present ones. */
  readonly chats: ChatConnection[] = [];
  routes: Routes[] = [];
  readonly jobs = { health: (): JobsHealth => this.running?.health() ?? BETWEEN };
  private running: RunningJobs | null = null;
  private stops: (() => Promise<void>)[] = [];
  private turn: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private isOver = false;

  constructor(
    private readonly services: Services,
    private readonly onNewRoutes: () => void,
  ) {}

  async start(): Promise<void> {
    await this.begin();
    const look = (): void =>
      void this.followSettings().catch((error: unknown) =>
        this.services.log.warn({ err: error }, 'The settings in the ledger could not be taken on'),
      );
    this.timer = setInterval(look, LOOK_EVERY_MS).unref();
  }

  /** It also starts again after a start that failed. */
  followSettings(): Promise<void> {
    return this.inTurn(async () => {
      if (this.isOver) return;
      const changed = await changedSettings(this.services);
      if (!changed && this.running) return;
      await this.end();
      Object.assign(this.services, changed);
      await this.begin();
      this.onNewRoutes();
    });
  }

  stop(): Promise<void> {
    this.isOver = true;
    clearInterval(this.timer);
    return this.inTurn(() => this.end());
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.turn.then(step);
    this.turn = done.catch(() => null);
    return done;
  }

  private async begin(): Promise<void> {
    const { services } = this;
    try {
      const chats = await openChats(services);
      this.chats.splice(0, Infinity, ...chats);
      const kinds = jobKinds(
        services,
        chats.map(({ chat }) => chat),
      );
      const jobs = await startJobs(services.database, kinds, services.log);
      this.stops.push(() => jobs.stop());
      for (const connection of chats) {
        await connection.start();
        this.stops.push(() => connection.stop());
      }
      const listening = await listenToProviders(services);
      this.stops.push(() => listening.stop());
      this.routes = [...chats.flatMap(({ routes }) => routes), ...listening.routes, ...connectRoutes(services)];
      this.running = jobs;
    } catch (error) {
      await this.end();
      throw error;
    }
  }

  private async end(): Promise<void> {
    this.running = null;
    for (const stop of this.stops.splice(0).toReversed()) await stop();
  }
}
