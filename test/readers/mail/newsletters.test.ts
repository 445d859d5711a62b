import { expect, test } from 'vitest';
import { openingOfNewsletter } from '../../../src/readers/mail/newsletters.js';
import { readMail } from '../../../src/readers/mail/read-mail.js';
import { buildMail } from '../../support/mail-builder.js';

const STORIES = 'The garden in March: what to sow, what to prune and what to leave alone.\n'.repeat(30);
const RENEWAL = 'Your subscription renews on 1 April 2026 for $9.99 a month.\n';

function bulkMail(subject: string, text: string, shown: string): Buffer {
  const html = `<p>${shown}</p>${'<div style="padding:12px 24px"></div>\n'.repeat(800)}`;
  return buildMail({ subject, text, html, headers: { 'List-Unsubscribe': '<https://streamly.example/u>' } });
}

test('a long newsletter is ruled out by its text part, and its HTML is not decoded', async () => {
  const opening = await openingOfNewsletter(bulkMail('This week in gardens', STORIES, STORIES));
  expect(opening?.message).toMatchObject({ plain: expect.stringContaining(STORIES.trim()), html: '' });
});

test.each([
  ['says the same', RENEWAL + STORIES],
  ['is a stub', 'View this mail in your browser.'],
])('a long bill that is sent as bulk mail is read where its text part %s', async (_, text) => {
  const { notices } = await readMail(bulkMail('Your subscription renews soon', text, RENEWAL), { homeCurrency: 'USD' });
  expect(notices).toMatchObject([{ amountMinor: 999 }]);
});
