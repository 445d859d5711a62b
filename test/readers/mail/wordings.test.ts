import { describe, expect, test } from 'vitest';
import { readLetter } from '../../../src/readers/mail/read-letter.js';
import { hasBillingWord, mayBeAboutABill } from '../../../src/readers/mail/first-look.js';
import { letter } from './letter.js';
import { basic } from './wordings/basic.js';
import { circumstances } from './wordings/circumstances.js';
import { de } from './wordings/de.js';
import { distractions } from './wordings/distractions.js';
import { endings } from './wordings/endings.js';
import { enPrices } from './wordings/en-prices.js';
import { enOthers } from './wordings/en.js';
import { es } from './wordings/es.js';
import { fr } from './wordings/fr.js';
import { it } from './wordings/it.js';
import { ja } from './wordings/ja.js';
import { ko } from './wordings/ko.js';
import { loose } from './wordings/loose.js';
import { nl } from './wordings/nl.js';
import { pl } from './wordings/pl.js';
import { pt } from './wordings/pt.js';
import { sv } from './wordings/sv.js';
import { trials } from './wordings/trials.js';
import { zh } from './wordings/zh.js';

const WORDINGS = { en: [...enPrices, ...enOthers], de, fr, es, pt, it, nl, sv, pl, ja, ko, zh, basic };

describe.each(
  [WORDINGS, loose, trials, endings, circumstances, distractions].flatMap((group) => Object.entries(group)),
)('%s', (language, wordings) => {
  test.each(wordings)('%s: %s', (subject, body, expected) => {
    const mail = letter(subject, body);
    const reading = readLetter(mail, { homeCurrency: 'USD' });
    const summaries = reading.notices.map(({ kind, amountMinor, currency, interval, nextDate, doubt }) =>
      [doubt ? `possible ${kind}` : kind, amountMinor, currency, interval, nextDate]
        .map((value) => value ?? '-')
        .join(' '),
    );
    const found = summaries.join(', ') || 'none';
    expect(found, found).toBe(expected);
    if (expected === 'none') return;
    if (language !== 'basic') expect(reading.language).toBe(language);
    expect(hasBillingWord(subject) || hasBillingWord(body), 'has a billing word').toBe(true);
    expect(mayBeAboutABill(mail), 'passes the first look').toBe(true);
  });
});
