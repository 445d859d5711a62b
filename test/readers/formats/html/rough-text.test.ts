import { expect, test } from 'vitest';
import { roughText } from '../../../../src/readers/formats/html/rough-text.js';

test('only the top of a long page is turned into text', () => {
  const text = roughText('<p>Soup of the week</p>'.repeat(5000), 100);
  expect(text).toHaveLength(100);
  expect(text.split('\n')[0]).toBe('Soup of the week');
});

test('styles and the filler after a preview line do not use up the length', () => {
  const style = `<style>${'td { color: red }'.repeat(2000)}</style>`;
  const filler = `<div>${'&zwnj;&nbsp;'.repeat(2000)}</div>`;
  expect(roughText(`${style}${filler}<p>Your plan renews</p>`, 100)).toBe('Your plan renews');
});
