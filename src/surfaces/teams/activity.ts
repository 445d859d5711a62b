import { z } from 'zod';

/** Teams sends null for some of what it leaves out. */
function maybe<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined);
}

const text = maybe(z.string());
const withId = maybe(z.object({ id: z.string() }));
const account = z.object({ id: z.string().min(1), name: text, aadObjectId: text });

/** As much of an incoming activity as is used. */
export const activitySchema = z.object({
  type: z.string(),
  id: text,
  name: text,
  action: text,
  channelId: text,
  serviceUrl: z.url({ protocol: /^https?$/ }),
  from: account,
  recipient: maybe(z.object({ id: z.string(), isTargeted: maybe(z.boolean()) })),
  conversation: z.object({
    id: z.string().min(1),
    conversationType: text,
    isGroup: maybe(z.boolean()),
    tenantId: text,
  }),
  channelData: maybe(
    z.object({ tenant: withId, team: withId, settings: maybe(z.object({ selectedChannel: withId })) }),
  ),
  replyToId: text,
  text,
  value: z.unknown().optional(),
  entities: z.array(z.object({ type: text, text, mentioned: maybe(account) })).catch([]),
  attachments: z
    .array(z.object({ contentType: text, name: text, content: maybe(z.object({ downloadUrl: text })) }))
    .catch([]),
  membersAdded: z.array(z.object({ id: z.string() })).catch([]),
  membersRemoved: z.array(z.object({ id: z.string() })).catch([]),
});

export type Incoming = z.output<typeof activitySchema>;
export type Account = z.output<typeof account>;

export function tenantsOf({ conversation, channelData }: Incoming): string[] {
  return [conversation.tenantId, channelData?.tenant?.id].filter((id) => id !== undefined);
}

/** A chat between the sender and the bot alone. Anything not known to be one is taken as shared. */
export function isPersonal({ conversation }: Incoming): boolean {
  return conversation.conversationType === 'personal';
}
