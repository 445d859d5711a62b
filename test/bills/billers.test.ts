import { describe, expect, it } from 'vitest';
import { payeeKey } from '../../src/bills/payee.js';
import { categoryInText, payeeKind } from '../../src/bills/payees/payee-kind.js';
import { vendorByKey } from '../../src/values/catalogue/catalogue.js';
import { CATEGORIES } from '../../src/values/categories.js';
import { WordLists } from '../../src/values/word-lists.js';

const lists = new WordLists(new URL('../../src/bills/payees/billers.txt', import.meta.url));
const names = lists.names.flatMap((category) => lists.list(category).flatMap((line) => line.split(', ')));

describe('the list of billers', () => {
  it('has known categories, and each name once', () => {
    expect(CATEGORIES).toEqual(expect.arrayContaining(lists.names));
    const joined = names.map((name) => name.replaceAll(' ', ''));
    expect(joined.filter((name, at) => joined.indexOf(name) !== at)).toEqual([]);
  });

  it('has only names that count on a line, and that the catalogue lacks', () => {
    const lines = names.map((name) => `${name.replace('=', '').toUpperCase()} 48812`);
    const isIdle = (line: string) => vendorByKey(payeeKey(line)) || !['contract', 'biller'].includes(payeeKind(line));
    expect(lines.filter(isIdle)).toEqual([]);
  });

  it.each([
    ['POS DEBIT AMEREN MISSOURI 4471', 'utility'],
    ['FIRSTENERGY 4471', 'utility'],
    ['ROGERS ****4471 866-555-0142 ON', 'phone'],
    ['ROGERS BAKERY', null],
    ['ALDER AMEREN', null],
  ])('takes %s for %s', (line, category) => expect(categoryInText(line)).toBe(category));
});
