import { z } from 'zod';
import type { Press } from '../../ports/card.js';
import { answerPress, answerText, type ChatUser } from '../../commands/from-chat.js';
import type { Reply } from '../../commands/command.js';
import type { Services } from '../../ledger/services.js';

/** No command of the table can have this name, since a typed one never starts with it. */
const TYPED = '/renewals';

const typedPress = z.object({ command: z.literal(TYPED), input: z.object({ text: z.string() }) });

/** A button that does what typing `text` does. */
export function typedCommandPress(text: string): Press {
  return { command: TYPED, input: { text } };
}

export function answerButton(services: Services, user: ChatUser, value: unknown): Promise<Reply> {
  const typed = typedPress.safeParse(value);
  return typed.success ? answerText(services, user, typed.data.input.text) : answerPress(services, user, value);
}
