import { z } from 'zod';
import { clientOf } from '../../ledger/connections.js';
import type { Provider } from '../../ports/provider.js';
import type { Attempt, SignIn } from '../../ports/sign-in.js';
import { defineCommand, type Command } from '../command.js';
import { flag } from '../fields.js';
import { connectedReply } from './connected-reply.js';
import { signInDirectly, stdinFieldOf } from './direct-sign-in.js';
import { offerLink, takePastedAddress } from './link-sign-in.js';
import { leadOn } from './page-sign-in.js';

function fieldsOfItsKind(signIn: SignIn): z.ZodRawShape {
  if (signIn.by === 'browser') return { noBrowser: flag('only print the address to open') };
  const { secret } = signIn;
  if (!secret) return {};
  return {
    [secret.name]: z.string().optional(),
    [stdinFieldOf(secret)]: flag(`read the ${secret.name} from standard input`),
  };
}

/** `connect WORD`, with the fields that the provider's sign-in asks for. */
export function connectCommand(provider: Provider): Command {
  const { signIn } = provider;
  const command: Command = {
    name: `connect ${signIn.word}`,
    summary: signIn.summary,
    who: 'member',
    unlisted: signIn.unlisted,
    arguments: signIn.arguments,
    input: z.object({ private: flag('only you see its bills'), ...signIn.fields, ...fieldsOfItsKind(signIn) }),
    secret: signIn.by === 'input' ? signIn.secret?.name : undefined,
    async run(call, input) {
      const { services, member, terminal } = call;
      // One that is not set up refuses before anybody signs in.
      clientOf(services, { provider: provider.name });
      const request = { provider, memberId: member.id, isPrivate: input['private'] === true };
      if (signIn.by === 'input')
        return signInDirectly(call, request, signIn, input).catch((error: unknown) =>
          leadOn(call, { command, input, error }, connectCommand),
        );
      const begin = (redirectUri: string): Promise<Attempt> => signIn.begin(services.config, input, redirectUri);
      if (!terminal) return offerLink(services, request, begin);
      const { signInFromTerminal } = await import('./terminal-sign-in.js');
      return connectedReply(
        call,
        await signInFromTerminal(call, terminal, { ...request, begin, mayOpenBrowser: !input['noBrowser'] }),
      );
    },
  };
  return command;
}

export const connectFinishCommand = defineCommand({
  name: 'connect finish',
  summary: 'Finish connecting with the address that the sign-in sent the browser to',
  who: 'member',
  unlisted: true,
  arguments: ['address'],
  input: z.object({ address: z.string().max(3000, 'is too long to be that address').optional() }),
  run: (call, { address }) => takePastedAddress(call, address),
});
