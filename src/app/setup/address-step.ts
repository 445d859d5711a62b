import { isBareOrigin } from '../../platform/config/variables.js';
import { isLoopback } from '../../platform/http/loopback.js';
import { save, type Setup } from '../../platform/setup/checked-answers.js';
import type { SetupPart } from '../../platform/setup/part.js';

function objection(answer: string): string | null {
  const url = URL.canParse(answer) ? new URL(answer) : null;
  if (!url || !(url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname))))
    return 'It must start with https://, such as https://renewals.example';
  return isBareOrigin(url) ? null : 'Give just the host, with no path, ?, # or user name.';
}

async function addressStep(setup: Setup): Promise<void> {
  const { dialogue, settings } = setup;
  dialogue.step('Public address');
  dialogue.say('Slack and Gmail work without one, from behind any router. Teams needs one.');
  const address = await dialogue.ask({
    message: 'The https address at which the internet reaches this machine',
    present: settings.get('RENEWALS_PUBLIC_URL'),
    optional: !settings.isOnPage,
    objection,
  });
  save(setup, { RENEWALS_PUBLIC_URL: address.replace(/\/+$/, '') || null });
}

export const addressPart: SetupPart = {
  name: 'address',
  title: 'Public address',
  purpose: 'With an https address that leads to this machine, links open from anywhere. Only Teams needs one.',
  yieldsTo: ['RENEWALS_PUBLIC_URL'],
  isOn: ({ publicUrl }) => publicUrl !== null,
  run: addressStep,
};
