import type { Connection } from '../../ports/connection.js';
import type { Provider } from '../../ports/provider.js';
import { caldavCalendar, checkCalendar } from './calendar.js';
import { connectCalendar } from './connect.js';
import { caldavState, type Login } from './server.js';

export const caldav: Provider = {
  name: 'caldav',
  title: 'The calendar server',
  company: 'The calendar server',
  hasMailbox: false,
  signIn: connectCalendar,
  open(config, clock) {
    function placeOf(connection: Connection): [Login, string] {
      const { url, user, vouchedHosts, calendarUrl } = caldavState.parse(connection.state);
      return [
        { url, user, password: connection.secret(), localHosts: [...config.localHosts, ...vouchedHosts] },
        calendarUrl,
      ];
    }
    return {
      calendar: (connection, use) => (use === 'write' ? caldavCalendar(...placeOf(connection), clock) : null),
      check: (connection) => checkCalendar(...placeOf(connection)),
    };
  },
  whyRevoked: () =>
    'It no longer accepts the password, which was probably changed or withdrawn. Make a new app password.',
};
