import type { ServerResponse } from 'node:http';
import { plainCard } from '../../cards/blocks.js';
import type { Connected } from '../../intake/connections/connect.js';
import type { Call, Reply } from '../command.js';

function sentencesOf({ kind, isPrivate, isReconnection, missing, remark }: Connected, isServed: boolean): string[] {
  const lacks = new Intl.ListFormat('en', { type: 'disjunction' }).format(missing);
  const first =
    kind === 'bank'
      ? 'I will pull what history it has, post one summary, and then pull it once a day.'
      : 'I will read its last 13 months in the background, and then post one summary.';
  const reading = [
    isReconnection ? 'I will catch up on what I missed.' : first,
    ...(isServed
      ? []
      : [
          `The reading is done by "serve" or "tick", and "${kind === 'bank' ? 'connections' : 'mailboxes'}" shows how far it has come.`,
        ]),
    isPrivate ? 'It is private: only you see its bills.' : 'Its bills are shared with every member.',
  ];
  return [
    ...(kind === 'calendar'
      ? [`${isServed ? 'I keep' : '"serve" or "tick" keeps'} your deadlines and reminders in it.`]
      : reading),
    ...(lacks ? [`As it is connected, I cannot ${lacks}. To allow that, connect it again.`] : []),
    ...(remark ? [remark] : []),
  ];
}

export function connectedReply({ surface }: Call, connected: Connected): Reply {
  return {
    card: plainCard(`${connected.address} is connected`, ...sentencesOf(connected, surface !== 'terminal')),
    data: connected,
  };
}

export function connectedPage(connected: Connected): string {
  return [`${connected.address} is connected. You can close this tab.`, ...sentencesOf(connected, true)].join('\n\n');
}

/** The address of these pages holds a secret, and their text is never markup. */
export function answerBrowser(
  response: ServerResponse,
  status: number,
  page: string,
  headers: Record<string, string> = {},
): void {
  response
    .writeHead(status, {
      'Content-Type': 'text/plain; charset=utf-8',
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-store',
      'Referrer-Policy': 'no-referrer',
      ...headers,
    })
    .end(`${page}\n`);
}
