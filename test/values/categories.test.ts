import { expect, it } from 'vitest';
import { CATEGORIES, doesTheSameJob, isEssential } from '../../src/values/categories.js';

it('sees an overlap only where one service can stand in for another', () => {
  expect(CATEGORIES.filter(doesTheSameJob)).toEqual(['music', 'storage', 'ai']);
  expect([' Music ', 'pets', null].map(doesTheSameJob)).toEqual([true, false, false]);
});

it('knows which of its own categories are essential', () => {
  expect(CATEGORIES.filter(isEssential)).toEqual([
    'domain',
    'phone',
    'internet',
    'utility',
    'insurance',
    'licence',
    'tax',
    'housing',
  ]);
});

it.each([
  'Car insurance',
  'Utilities',
  'TV license',
  'domain names',
  'gas & electric',
  'Électricité',
  'Hausratversicherung',
  'water',
  'council tax',
])('takes %s for essential', (category) => {
  expect(isEssential(category)).toBe(true);
});

it.each(['streaming', 'parenting', 'gastronomy', 'taxi', '', null])('does not take %j for essential', (category) => {
  expect(isEssential(category)).toBe(false);
});
