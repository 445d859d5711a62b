import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from '@google-cloud/pubsub';
import { messageOf } from '../../../values/refusal.js';
import { notifiedAddress, type Notified } from './notification.js';
import { openPubSub, type PubSubAccess } from './client.js';

export interface PullOptions extends PubSubAccess {
  subscription: string;
  notified: Notified;
  /** Told why the stream ended, or why a wake-up could not be stored. */
  warn(problem: string): void;
  firstPauseMs?: number;
}

export interface Pull {
  stop(): Promise<void>;
}

const LONGEST_PAUSE_MS = 300_000;
const CLOSE_TIMEOUT_MS = 3000;

/** Resolves when told to stop, and rejects when the stream ends by itself. */
async function pullUntilClosed(options: PullOptions, signal: AbortSignal): Promise<void> {
  const pubsub = await openPubSub(options.subscription, options);
  const { Duration } = await import('@google-cloud/pubsub');
  const subscription = pubsub.subscription(options.subscription, {
    streamingOptions: { maxStreams: 1 },
    flowControl: { maxMessages: 100 },
    closeOptions: { timeout: Duration.from({ milliseconds: CLOSE_TIMEOUT_MS }) },
  });
  const inHand = new Set<Promise<void>>();

  async function take(message: Message): Promise<void> {
    try {
      const address = notifiedAddress(message.data);
      if (address !== null) await options.notified(address);
      message.ack();
    } catch (error) {
      options.warn(`A notification could not be stored, and will come again: ${messageOf(error)}`);
      // Pub/Sub redelivers at once, which would spin while the ledger is down.
      await sleep(options.firstPauseMs ?? 1000);
      message.nack();
    }
  }

  try {
    // An error may follow the first, and one with no listener would end the process.
    subscription.on('error', () => {});
    subscription.on('message', (message) => {
      const taking = take(message).finally(() => inHand.delete(taking));
      inHand.add(taking);
    });
    await once(subscription, 'close', { signal });
    throw new Error('the stream was closed');
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await Promise.all(inHand);
    await subscription.close();
    await pubsub.close();
  }
}

/** Keeps one stream open, and reopens it with growing pauses. Returns at once: polling covers any time without it. */
export function startPull(options: PullOptions): Pull {
  const stopping = new AbortController();
  const { signal } = stopping;
  const firstPauseMs = options.firstPauseMs ?? 1000;

  async function keepOpen(): Promise<void> {
    let pauseMs = firstPauseMs;
    while (!signal.aborted) {
      const openedAt = performance.now();
      await pullUntilClosed(options, signal).catch((error: unknown) => {
        options.warn(`Pub/Sub stopped delivering from ${options.subscription}: ${messageOf(error)}`);
      });
      if (performance.now() - openedAt > LONGEST_PAUSE_MS) pauseMs = firstPauseMs;
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
      pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    }
  }

  const running = keepOpen();
  return {
    async stop() {
      stopping.abort();
      await running;
    },
  };
}
