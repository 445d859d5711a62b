import { setTimeout as pause } from 'node:timers/promises';
import { SocketModeReceiver, type App } from '@slack/bolt';
import type { Log } from '../../platform/log.js';
import { messageOf } from '../../values/refusal.js';
import { inTime } from '../chat/in-time.js';
import { appTokenMend, TOKEN_ERRORS } from './mends.js';
import { clientOptions, errorName, sdkLogger, type SlackSettings } from './slack-api.js';

const HELLO_MS = 15_000;
const START_WAITS_MS = 5000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;

/** Keeps one connection open. The SDK's own reconnecting gives up on a network error, with an unhandled rejection. */
export class SocketMode {
  problem: string | null = 'Socket Mode is not connected yet.';
  private readonly stopping = new AbortController();
  private receiver: SocketModeReceiver | null = null;

  constructor(
    private readonly app: App,
    private readonly settings: SlackSettings & { appToken: string },
    private readonly log: Log,
  ) {}

  /** Any failure, a refused token too, is retried in the background. */
  async start(): Promise<void> {
    const first = this.connect();
    void this.stayConnected(first);
    await inTime(first, START_WAITS_MS).catch((error: unknown) => this.noteFailure(error));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.receiver?.stop();
  }

  private noteFailure(error: unknown): void {
    const problem = messageOf(error);
    if (problem !== this.problem && !this.stopping.signal.aborted) this.log.warn(problem);
    this.problem = problem;
  }

  private async connect(): Promise<{ closed: Promise<unknown> }> {
    const receiver = new SocketModeReceiver({
      appToken: this.settings.appToken,
      autoReconnectEnabled: false,
      logger: sdkLogger(this.log),
      installerOptions: { clientOptions: clientOptions(this.settings, this.log) },
    });
    receiver.init(this.app);
    this.receiver = receiver;
    const closed = new Promise((resolve) => receiver.client.once('disconnected', resolve));
    try {
      if (!(await inTime(receiver.start(), HELLO_MS))) throw new Error('Slack sent no greeting.');
    } catch (error) {
      await receiver.stop();
      const name = errorName(error);
      if (name && (TOKEN_ERRORS.has(name) || name === 'missing_scope'))
        throw new Error(appTokenMend(name), { cause: error });
      throw new Error(`Socket Mode cannot connect: ${messageOf(error ?? 'the connection closed')}`, { cause: error });
    }
    this.problem = null;
    return { closed };
  }

  private async stayConnected(first: ReturnType<SocketMode['connect']>): Promise<void> {
    const { signal } = this.stopping;
    let pauseMs = 0;
    for (let connecting = first; ; connecting = this.connect()) {
      const began = performance.now();
      try {
        await (
          await connecting
        ).closed;
        this.problem = 'Socket Mode is reconnecting.';
      } catch (error) {
        this.noteFailure(error);
      }
      // Slack closes a healthy connection every few hours, and that one is replaced at once.
      const lasted = performance.now() - began > LONGEST_PAUSE_MS;
      pauseMs = lasted ? 0 : Math.min(Math.max(pauseMs * 2, FIRST_PAUSE_MS), LONGEST_PAUSE_MS);
      await pause(pauseMs, null, { signal }).catch(() => null);
      if (signal.aborted) return;
    }
  }
}
