import { button, buttons, text } from '../../cards/blocks.js';
import { saveConnection, type ConnectRequest } from '../../intake/connections/connect.js';
import { stateOf } from '../../ledger/connections.js';
import type { Line } from '../../ports/card.js';
import type { Asker, Briefing, DirectSignIn } from '../../ports/sign-in.js';
import { Refusal } from '../../values/refusal.js';
import type { Call, Reply, Terminal } from '../command.js';
import { flagOf } from '../syntax.js';
import { connectedReply } from './connected-reply.js';

type Secret = NonNullable<DirectSignIn['secret']>;

const LONGEST_SECRET = 4000;

export const stdinFieldOf = ({ name }: Secret): string => `${name}Stdin`;

async function askerOf({ services, member, surface }: Call, { provider }: ConnectRequest): Promise<Asker> {
  const rows = await services.database.read.connection.findMany({
    where: { provider: provider.name, ownerId: member.id },
  });
  return {
    config: services.config,
    memberName: member.name,
    isAtTerminal: surface === 'terminal',
    earlier: rows.map((row) => ({ name: row.name, isPrivate: row.isPrivate, state: stateOf(row) })),
  };
}

function whereItGoes({ name }: Secret, { hosts }: Briefing): string {
  return hosts.length > 0 ? `The ${name} goes to ${hosts.join(' and ')}, and nowhere else.` : '';
}

async function askInTerminal(
  terminal: Terminal,
  secret: Secret,
  briefing: Briefing,
  isPiped: boolean,
): Promise<string> {
  const { help, input, hosts, isDiscovered } = briefing;
  if (isPiped && isDiscovered) {
    const flags = Object.entries(input).filter(([, value]) => String(value).includes('://'));
    throw new Refusal(
      `I found ${hosts.join(' and ')}, and sent nothing. If that is right, add: ${flags.map(([field, value]) => `${flagOf(field)} ${String(value)}`).join(' ')}`,
    );
  }
  if (!isPiped)
    for (const line of [help.steps, help.link, whereItGoes(secret, briefing)]) if (line) terminal.print(line);
  const typed = await terminal.readSecret?.(secret.label, isPiped);
  if (typeof typed === 'string') return typed;
  throw new Refusal(
    `There is no terminal to ask for the ${secret.name} in. Pipe it in, with ${flagOf(stdinFieldOf(secret))}.`,
  );
}

/** The page asks in a form. A chat's forms pass through its company's servers, so a chat leads to the page. */
function askElsewhere(
  { surface }: Call,
  signIn: DirectSignIn,
  secret: Secret,
  briefing: Briefing,
  isPrivate: boolean,
): Reply {
  const { help, hosts, input } = briefing;
  const command = `connect ${signIn.word}`;
  const account = input[signIn.arguments?.[0] ?? ''];
  const title = account ? `${secret.label} for ${String(account)}` : secret.label;
  const link: Line = help.link ? ['Open ', { link: help.link, label: new URL(help.link).host }, ' for that. '] : [];
  const intro: Line = [`${help.steps} `, ...link, whereItGoes(secret, briefing)];
  const blocks = [
    text(...intro),
    text(`A ${secret.name} does not belong in a chat. Give it on the page, under Connections.`),
    ...buttons(button('Open the page', 'login')),
  ];
  const form = {
    title,
    intro,
    fields: [{ name: secret.name, label: secret.label, type: 'secret' as const, required: true }],
    submitLabel: 'Connect',
    press: { command, input: { ...input, private: isPrivate } },
  };
  return { card: { title, blocks }, ...(surface === 'web' && { form }), data: { hosts } };
}

/** The member sees where their secret will go before it goes there. */
export async function signInDirectly(
  call: Call,
  request: ConnectRequest,
  signIn: DirectSignIn,
  input: Record<string, unknown>,
): Promise<Reply> {
  const { services, surface, terminal } = call;
  const asker = await askerOf(call, request);
  const finish = async (whole: Record<string, unknown>): Promise<Reply> =>
    connectedReply(call, await saveConnection(services, request, await signIn.finish(asker, whole)));
  const { secret } = signIn;
  if (!secret) return finish(input);
  const briefing = await secret.brief(asker, input);
  const isChat = surface === 'slack' || surface === 'teams';
  const given = isChat || briefing.isDiscovered ? undefined : input[secret.name];
  const typed =
    given ?? (terminal && (await askInTerminal(terminal, secret, briefing, input[stdinFieldOf(secret)] === true)));
  if (typeof typed !== 'string') return askElsewhere(call, signIn, secret, briefing, request.isPrivate);
  if (typed.trim() === '') throw new Refusal(`The ${secret.name} is empty.`);
  if (typed.length > LONGEST_SECRET)
    throw new Refusal(`The ${secret.name} is longer than ${LONGEST_SECRET} characters.`);
  return finish({ ...briefing.input, private: request.isPrivate, [secret.name]: typed });
}
