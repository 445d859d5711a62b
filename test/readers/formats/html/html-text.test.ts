import { expect, test } from 'vitest';
import { htmlToText } from '../../../../src/readers/formats/html/html-text.js';

test.each([
  ['blocks are lines', '<h1>Receipt</h1><p>Thank\n  <b>you</b>,<br>Robin</p>', 'Receipt\nThank you,\nRobin'],
  [
    'a row is a line',
    '<table><tr><td>Total<td>&nbsp;<td><p>&euro;9,99<tr><td>Tax<td>0</table>',
    'Total\t€9,99\nTax\t0',
  ],
  [
    'stacked cells are read across',
    '<table><tr><td>Tax<br>Total</td><td>$1<br>$9</td></tr></table>',
    'Tax\t$1\nTotal\t$9',
  ],
  [
    'layout cells follow each other',
    '<table><tr><td>Plus<br>Monthly</td><td>$9</td></tr></table>',
    'Plus\nMonthly\n$9',
  ],
  ['a nested table keeps its rows', '<table><tr><td><table><tr><td>a<td>b<tr><td>c<td>d</table></table>', 'a\tb\nc\td'],
  ['hidden text is dropped', '<div style="color:red;display: none">$1</div><p hidden>$2</p><title>$3</title>$9', '$9'],
  ['struck-out prices are dropped', '<s>$12</s><span style="text-decoration:line-through">$11</span> $9', '$9'],
  ['code and comments are dropped', '<style>p{}</style><script>1<2</script><!-- $1 -->$9', '$9'],
  ['invisible padding is dropped', 'To\u200btal&zwnj;&#847; $9', 'Total $9'],
  ['preformatted lines are kept', '<pre>Plus\nTotal $9</pre>', 'Plus\nTotal $9'],
  ['raised cents are decimals', '$24<sup>29</sup> and terms<sup>1</sup>', '$24.29 and terms'],
  [
    'labels set apart by style do not run into their values',
    '<span style="display:block">Total</span><span>$9</span>',
    'Total\n$9',
  ],
])('%s', (_, html, text) => {
  expect(htmlToText(html).text).toBe(text);
});

test('visible links keep their words', () => {
  const html =
    '<a href=" https://a.example/?a=1&amp;b=2"><b>Cancel</b> plan</a><a hidden href="https://b.example">x</a>';
  expect(htmlToText(html).links).toEqual([{ text: 'Cancel plan', url: 'https://a.example/?a=1&b=2' }]);
});

test('JSON-LD and microdata come back in one shape, and broken markup is skipped', () => {
  const html = `<script type="application/ld+json">[{"@type":"Order"}]</script><script type="application/ld+json">{</script>
    <div itemscope itemtype="https://schema.org/Invoice"><span itemprop="accountId">77</span>
    <div itemprop="totalPaymentDue" itemscope itemtype="https://schema.org/PriceSpecification"><meta itemprop="price" content="9.00"></div></div>`;
  expect(htmlToText(html).markup).toEqual([
    { '@type': 'Order' },
    { '@type': 'Invoice', accountId: '77', totalPaymentDue: { '@type': 'PriceSpecification', price: '9.00' } },
  ]);
});

test('endless nesting keeps its text', () => {
  expect(htmlToText(`${'<div><table><tr><td>'.repeat(10_000)}Total`).text).toBe('Total');
});
