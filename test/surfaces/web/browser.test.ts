import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fileProposal } from '../../../src/decisions/proposals/proposals.js';
import { findBill } from '../../../src/ledger/bills/bills.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import { SECTIONS } from '../../../src/surfaces/web/paths.js';
import { axeFindings, chromiumPath, launchBrowser, openTab } from '../../support/browser.js';
import { testHousehold, type TestHousehold } from '../../support/household.js';
import { withPriceRise } from '../../support/situations.js';
import { priceChange, receipts, statement } from '../../support/vendor-mails.js';
import { servePage } from './visitor.js';

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).first().click();
const see = (page: Page, text: string) => page.getByText(text).first().waitFor();

const propose = (home: TestHousehold, vendor: string) =>
  writeLedger(home.services, async (writing) => {
    const bill = await findBill(writing, 'system', vendor);
    const proposal = { memberId: bill.ownerId, proposer: 'Desk assistant', reason: 'Not opened since November.' };
    await fileProposal(writing, bill, { ...proposal, choice: 'cancel' });
  });

describe.skipIf(!chromiumPath)('in Chromium', { timeout: 180_000 }, () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  it('is welcomed, drops mail on the page, then decides by keyboard', async () => {
    const home = await testHousehold({ members: [], currency: null });
    const page = await openTab(browser, (await servePage(home)).url, { timezoneId: 'Europe/Oslo', locale: 'en-US' });
    await page.goto('/');
    expect(await axeFindings(page)).toEqual([]);
    await expect.poll(() => page.getByLabel('Home currency').inputValue()).toBe('NOK');
    await page.getByLabel('Your name').fill('Ingrid');
    await press(page, 'Start');
    await page.locator('.drop').waitFor();
    await page.waitForLoadState();
    expect(await home.json('settings')).toMatchObject({ currency: 'NOK', timezone: 'Europe/Oslo' });
    expect(await axeFindings(page)).toEqual([]);
    const mails = [
      ...receipts('Streamly', '2026-02-25', 3, '15.49'),
      priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-03-25'),
    ];
    const dataTransfer = await page.evaluateHandle((texts) => {
      const dragged = new DataTransfer();
      for (const [index, text] of texts.entries()) dragged.items.add(new File([text], `${index}.eml`));
      return dragged;
    }, mails.map(String));
    await page.dispatchEvent('.drop', 'drop', { dataTransfer });
    await see(page, 'Imported 4 files');

    await page.getByRole('link', { name: 'Open decisions' }).click();
    await see(page, 'Streamly is raising its price');
    await page.waitForLoadState();
    await page.keyboard.press('Tab');
    expect(await page.locator(':focus').textContent()).toBe('Skip to the content');
    // Past the ask box and its button, to the card's first answer.
    for (const key of ['Enter', 'Tab', 'Tab', 'Tab']) await page.keyboard.press(key);
    expect(await page.locator(':focus').textContent()).toMatch(/^Keep/);
    await page.keyboard.press('Enter');
    await see(page, 'Nothing needs deciding');
    expect(await home.db.decision.findMany()).toMatchObject([{ state: 'decided', choice: 'keep' }]);
  });

  it("shows a statement's first rows on a phone, and reads it again with another sign", async () => {
    const home = await testHousehold();
    const site = await servePage(home);
    const page = await openTab(browser, site.url, { viewport: { width: 390, height: 800 } });
    await page.goto(await site.loginPath());
    await press(page, 'Sign in as Alex');
    await page.goto('/upload');
    const buffer = Buffer.from(
      'Date,Description,Reference,Category,Amount\n25/02/2026,STREAMLY,AB-4471,Leisure,-15.49',
    );
    await page.setInputFiles('[type=file]', { name: 'bank.csv', mimeType: 'text/csv', buffer });
    await press(page, 'Import');
    await see(page, 'How bank.csv was read');
    await page.waitForLoadState();
    expect(await axeFindings(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    await page.getByLabel('Money going out').selectOption('positive');
    await press(page, 'Read it this way');
    await expect.poll(() => home.db.statementRow.findMany()).toMatchObject([{ amountMinor: 1549n }]);
  });

  it('with no JavaScript signs in, uploads, grants a rule and revokes it', async () => {
    const { home } = await withPriceRise();
    const site = await servePage(home);
    const page = await openTab(browser, site.url, { javaScriptEnabled: false });
    await page.goto(await site.loginPath());
    await press(page, 'Sign in as Alex');
    const buffer = Buffer.from(statement([['2026-02-25', 'STREAMLY', '-15.49']]));
    await page.setInputFiles('[type=file]', { name: 'bank.csv', mimeType: 'text/csv', buffer });
    await press(page, 'Import');
    await see(page, 'bank.csv: 1 transaction');

    await page.goto('/');
    await press(page, 'More');
    await press(page, 'Always');
    await press(page, 'Keep, and grant this rule');
    await see(page, 'Nothing needs deciding');
    expect(await home.json('rules')).toHaveLength(1);
    await page.goto('/rules');
    await press(page, 'Revoke');
    await see(page, 'No longer in force');
    expect(await home.json('rules')).toEqual([]);
  });

  it('hears the briefing of a proposal, then approves it', async () => {
    const { home, card } = await withPriceRise({ members: ['Alex'] });
    await home.press(card, 'Keep');
    await propose(home, 'Streamly');
    const site = await servePage(home);
    const page = await openTab(browser, site.url);
    await page.goto(await site.loginPath());
    await press(page, 'Sign in as Alex');
    await see(page, 'Coming up');
    // A test machine has no voice, so the words are caught on their way to it.
    await page.addInitScript('window.said = []; speechSynthesis.speak = ({ text }) => said.push(text);');
    await page.goto('/brief');
    await press(page, 'Read it aloud');
    expect(await page.evaluate("said.join(' ')")).toBe((await home.json('brief')).spoken);

    await page.goto('/');
    await see(page, 'Not opened since November.');
    await home.settle();
    expect(await home.sentBy('Alex')).toEqual([]);
    await press(page, /^Cancel/);
    await see(page, 'Nothing needs deciding');
    await home.settle();
    expect(await home.sentBy('Alex')).toHaveLength(1);
  });

  it('has no axe-core finding and nothing too wide on any page, on a desktop in light and a phone in dark', async () => {
    const { home } = await withPriceRise();
    await home.run('add Cover --amount 400 --every P1Y --next 2026-06-20 --notice P3M --private');
    await home.run('add Paperly --amount 4 --every P1M --next 2026-03-09');
    await home.run('rules add cancel --trials');
    await propose(home, 'Paperly');
    const site = await servePage(home);
    const page = await openTab(browser, site.url);
    const faults: string[] = [];
    async function inspect() {
      await page.waitForLoadState();
      for (const [width, colorScheme] of [
        [390, 'dark'],
        [1280, 'light'],
      ] as const) {
        await page.setViewportSize({ width, height: 800 });
        await page.emulateMedia({ colorScheme });
        const tooWide = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
        const found = [...(await axeFindings(page)), ...(tooWide ? ['too wide'] : [])];
        faults.push(...found.map((fault) => `${page.url()} at ${width}: ${fault}`));
      }
    }

    for (const path of ['/', await site.loginPath()]) await page.goto(path).then(inspect);
    await press(page, 'Sign in as Alex');
    await see(page, 'Coming up');
    const bill = `/bills/${(await home.json('show Streamly')).id}`;
    for (const path of [...Object.keys(SECTIONS), '/commands', bill]) await page.goto(path).then(inspect);
    await press(page, 'Edit');
    await page.getByLabel('Price', { exact: true }).fill('dear');
    await press(page, 'Save');
    await page.getByRole('alert').waitFor().then(inspect);
    await page.goto('/upload');
    const buffer = Buffer.from(statement([['01/02/2026', 'IRONWORKS GYM', '-38.00']]));
    await page.setInputFiles('[type=file]', { name: 'bank.csv', mimeType: 'text/csv', buffer });
    await press(page, 'Import');
    await see(page, 'One answer is missing').then(inspect);
    expect(faults).toEqual([]);
  });
});
