import type { Clock } from '../../platform/clock.js';
import type { Config } from '../../platform/config/config.js';
import type { Connection } from '../../ports/connection.js';
import type { Client } from '../../ports/provider.js';
import { outlookCalendar } from './calendar.js';
import { Graph } from './graph.js';
import { outlookReader, withId } from './reader.js';
import { allows, stateOf } from './state.js';
import { Tokens } from './tokens.js';
import { outlookWriter } from './writer.js';

export function microsoftClient({ microsoft }: Config, clock: Clock): Client | null {
  if (!microsoft) return null;
  const settings = microsoft;
  const opened = new Map<string, Tokens>();

  function graphOf(connection: Connection): Graph {
    const { scopes, shared } = stateOf(connection.state);
    const [secret, known] = [connection.secret(), opened.get(connection.id)];
    const tokens = known?.descendsFrom(secret)
      ? known
      : new Tokens(settings, scopes, secret, (cache) => connection.replaceSecret(cache));
    opened.set(connection.id, tokens);
    return new Graph(settings, shared, (forceRefresh) => tokens.get(forceRefresh));
  }

  return {
    mailbox(connection) {
      const [graph, state] = [graphOf(connection), stateOf(connection.state)];
      return {
        receiver: 'mx.microsoft.com',
        ...outlookReader(graph, state, clock),
        ...outlookWriter(graph, state, clock),
      };
    },
    isReadOnly: (state) => !allows(stateOf(state), 'send'),
    calendar(connection, use) {
      const state = stateOf(connection.state);
      return allows(state, 'remind') && (use === 'write' || state.readsCalendar)
        ? outlookCalendar(graphOf(connection), clock)
        : null;
    },
    async check(connection) {
      await graphOf(connection).json(withId, '/mailFolders/inbox');
    },
    // Microsoft has no way for an app to end just its own sign-in.
    release({ id }) {
      opened.delete(id);
      return Promise.resolve('by hand');
    },
  };
}
