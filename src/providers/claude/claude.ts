import { z } from 'zod';
import type { Letter } from '../../readers/mail/mail.js';
import type { ModelReader } from '../../readers/mail/model/model-reader.js';
import type { Notice } from '../../values/notice.js';
import type { Ask } from './ask.js';

export { ClaudeUnavailable } from './errors.js';

export interface ClaudeConfig {
  apiKey: string;
  model: string;
  baseUrl?: string | null;
  /** Needed by a key that spans workspaces. */
  workspaceId?: string | null;
}

export interface ClaudeHooks {
  /** Called for every reply, usable or not, with its cost in millionths of a US dollar. */
  onUsage: (microUsd: number) => Promise<void>;
}

/** Every method may throw `ClaudeUnavailable`. */
export interface Claude {
  reader: ModelReader;
  /** The body of a short mail to a vendor, or null if there is no usable one. The caller checks its figures. */
  draft(request: { instructions: string; facts: string }): Promise<string | null>;
  /** Proves the key, the credit and the model with one very small request. */
  check(): Promise<void>;
}

/** Rises with each change to the instructions, so that a mailbox can be read again. */
const READER_VERSION = 1;

export function createClaude(config: ClaudeConfig, hooks: ClaudeHooks): Claude {
  let asking: Promise<Ask> | undefined;
  const connection = (): Promise<Ask> => (asking ??= import('./ask.js').then(({ connect }) => connect(config, hooks)));

  return {
    reader: {
      name: `${config.model}/${READER_VERSION}`,
      async read(letter: Letter, { homeCurrency }: { homeCurrency: string }): Promise<Notice[] | null> {
        const { readWith } = await import('./reading.js');
        return readWith(await connection(), letter, homeCurrency);
      },
    },
    async draft(request: { instructions: string; facts: string }): Promise<string | null> {
      const { draftWith } = await import('./drafting.js');
      return draftWith(await connection(), request);
    },
    async check(): Promise<void> {
      const ask = await connection();
      await ask({
        system: 'This is a connection test.',
        input: 'Set ok to true.',
        answer: z.object({ ok: z.boolean() }),
      });
    },
  };
}
