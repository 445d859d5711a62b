import type { VNode } from 'preact';
import type { Form } from '../../../ports/card.js';
import type { Provider } from '../../../ports/provider.js';
import { kindOf, type ConnectionKind } from '../../../ledger/connections.js';
import { FormView } from '../parts/form.js';
import { commandPath } from '../paths.js';
import type { Visit } from '../site.js';

const from = '/connections';

function providersFor({ services }: Visit, kind: ConnectionKind): Provider[] {
  return services.providers.filter(
    ({ name, signIn }) =>
      services.clients.has(name) && !signIn.unlisted && kindOf(services, { provider: name }) === kind,
  );
}

const formPath = ({ signIn }: Provider): string => commandPath(`connect ${signIn.word}`, { from });

function addressForm({ signIn }: Provider): Form {
  return {
    title: 'Connect your mailbox',
    fields: [
      {
        name: 'address',
        label: 'Mail address',
        type: 'text',
        required: true,
        hint: 'Next you are shown how its provider gives an app password',
      },
      { name: 'private', label: 'Only I see its bills', type: 'checkbox' },
    ],
    submitLabel: 'Go on',
    press: { command: `connect ${signIn.word}`, input: {} },
  };
}

/** An address is enough, and the sign-ins that an admin has set up stand beside it. */
export function AddMailbox({ visit }: { visit: Visit }): VNode {
  const providers = providersFor(visit, 'mailbox');
  const byAddress = providers.find(({ signIn }) => signIn.arguments?.[0] === 'address');
  return (
    <>
      {byAddress && <FormView form={addressForm(byAddress)} />}
      <p class="note ways">
        {providers.map((provider) => (
          <a href={formPath(provider)}>
            {provider === byAddress ? 'Name the servers myself' : `Sign in with ${provider.company}`}
          </a>
        ))}
      </p>
    </>
  );
}

export function AddAccount({ visit, kind, label }: { visit: Visit; kind: ConnectionKind; label: string }): VNode {
  return (
    <>
      {providersFor(visit, kind).map((provider) => (
        <a class="button" href={formPath(provider)}>
          {label}
        </a>
      ))}
    </>
  );
}
