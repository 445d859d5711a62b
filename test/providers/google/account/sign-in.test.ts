import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeMissing, USUAL_ABILITIES } from '../../../../src/providers/google/account/scopes.js';
import {
  checkClient,
  consentUrl,
  redeemConsent,
  newConsent,
  revokeToken,
} from '../../../../src/providers/google/account/sign-in.js';
import { startGoogle, type GoogleStandIn } from '../../../support/google/google.js';

const ADA = 'ada@household.example';
let google: GoogleStandIn;

beforeAll(async () => {
  google = await startGoogle();
});
afterAll(() => google.close());

async function consent(choice = {}) {
  const signIn = newConsent('http://127.0.0.1:9/', USUAL_ABILITIES);
  return { signIn, address: await google.consent(await consentUrl(google.settings, signIn), ADA, choice) };
}

test('asks Google itself for four scopes, and never shows the verifier', async () => {
  const signIn = newConsent('http://127.0.0.1:9/', USUAL_ABILITIES);
  const url = new URL(await consentUrl({ ...google.settings, apiUrl: null }, signIn));
  expect(url.origin).toBe('https://accounts.google.com');
  expect(url.searchParams.get('scope')?.replaceAll('https://www.googleapis.com/auth/', '')).toBe(
    'gmail.readonly gmail.send gmail.compose calendar.events.owned',
  );
  expect(url.href).not.toContain(signIn.verifier);
});

test('a code gives a grant once, and the grant can be revoked', async () => {
  const { signIn, address } = await consent();
  const grant = await redeemConsent(google.settings, signIn, ` <${address.replaceAll('&', '&amp;')}> `);
  expect(describeMissing(grant.scopes)).toEqual([]);
  await expect(redeemConsent(google.settings, signIn, address)).rejects.toThrow('already used');
  await revokeToken(google.settings, grant.refreshToken);
  await revokeToken(google.settings, grant.refreshToken);
  expect(google.isGranted(ADA)).toBe(false);
});

test('a partial grant is named', async () => {
  const { signIn, address } = await consent({ withhold: ['gmail.compose', 'calendar.events.owned'] });
  const { scopes } = await redeemConsent(google.settings, signIn, address);
  expect(describeMissing(scopes)).toEqual(['leave drafts', 'put reminders in the calendar']);
});

test.each([
  [{ deny: true }, {}, 'was not allowed'],
  [{ withhold: ['gmail.readonly'] }, {}, 'not allowed to read mail'],
  [{}, { state: 'other' }, 'another sign-in'],
  [{}, { verifier: 'other' }, 'expired'],
])('refuses consent %j with %j', async (choice, change, message) => {
  const { signIn, address } = await consent(choice);
  await expect(redeemConsent(google.settings, { ...signIn, ...change }, address)).rejects.toThrow(message);
});

test('tells a wrong client from a right one', async () => {
  await expect(checkClient(google.settings)).resolves.toBeUndefined();
  await expect(checkClient({ ...google.settings, clientSecret: 'wrong' })).rejects.toThrow('GOOGLE_CLIENT_SECRET');
});
