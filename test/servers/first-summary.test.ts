import { EventEmitter, once } from 'node:events';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { startService } from '../../src/app/serve.js';
import { presetOfDomain } from '../../src/providers/imap/presets.js';
import { axeFindings, chromiumPath, launchBrowser, openTab } from '../support/browser.js';
import { testHousehold } from '../support/household.js';
import { buildMail } from '../support/mail-builder.js';
import { PASSWORD } from '../support/servers/dovecot.js';
import { useMailHost } from '../support/servers/mail-host.js';
import { receipts } from '../support/vendor-mails.js';

const newMailbox = useMailHost();

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click();

test.skipIf(!chromiumPath)('a browser goes from an empty ledger to the first summary with three forms', async () => {
  const { address, input, deliver } = await newMailbox('ingrid@fastmail.com');
  // Dovecot takes the place of a provider that an address is enough for.
  const preset = presetOfDomain('fastmail.com')!;
  const real = { ...preset };
  Object.assign(preset, { imap: input.imap, smtp: input.smtp, receiver: input.receiver });
  onTestFinished(() => void Object.assign(preset, real));
  for (const raw of [...receipts('Streamly', '2026-02-25', 6, '15.49'), ...receipts('Boxly', '2026-02-14', 6, '4.00')])
    deliver(raw, '2026-02-26');
  deliver(
    buildMail({ subject: 'Lunch on Friday?', text: 'See you there.', from: 'kim@friends.example' }),
    '2026-02-26',
  );

  const home = await testHousehold({
    members: [],
    currency: null,
    env: { PORT: '0', RENEWALS_LOCAL_HOSTS: '127.0.0.1' },
  });
  // The last mail waits until the progress has been seen.
  const seen = new EventEmitter();
  const held = once(seen, 'progress');
  const client = home.services.clients.get('imap')!;
  const open = client.mailbox!.bind(client);
  client.mailbox = (connection) => {
    const mailbox = open(connection);
    return {
      ...mailbox,
      async list(query, signal) {
        if (!query.likelyBills) await held;
        return mailbox.list(query, signal);
      },
    };
  };
  const service = await startService(home.services);
  const browser = await launchBrowser();
  onTestFinished(async () => {
    seen.emit('progress');
    await Promise.all([service.stop(), browser.close()]);
  });
  const page = await openTab(browser, `http://127.0.0.1:${service.port}`, {
    timezoneId: 'America/Chicago',
    viewport: { width: 390, height: 800 },
  });
  async function see(words: string | RegExp) {
    await page.getByText(words).first().waitFor();
    await page.waitForLoadState();
    expect([await axeFindings(page), await page.evaluate('document.documentElement.scrollWidth')]).toEqual([[], 390]);
  }

  await page.goto('/');
  await page.getByLabel('Your name').fill('Ingrid');
  await press(page, 'Start');
  await see('Connect your mailbox');
  await page.getByLabel('Mail address').fill(address);
  await press(page, 'Go on');
  await see(/In Fastmail's settings.*The password goes to 127.0.0.1/);
  await page.getByLabel('App password').fill('a slip');
  await press(page, 'Connect');
  await page.getByRole('alert').waitFor();
  await page.getByLabel('App password').fill(PASSWORD);
  await press(page, 'Connect');

  await page.getByText('2 bills so far').waitFor();
  await page.getByRole('progressbar').waitFor();
  seen.emit('progress');
  await see(/2 recurring bills/);
  await page.goto('/connections');
  await see('It last worked on');
  expect(await page.content()).not.toContain(PASSWORD);
});
