import { intervalOf, isInterval, TWICE_A_MONTH, type Interval } from '../cadence.js';
import { refuseTyped, tidyTyped } from './text.js';

type Length = readonly [count: number, unit: Parameters<typeof intervalOf>[1]];

const EXAMPLES = 'Type something like "monthly", "yearly", "3 months" or "P1M".';
const UNITS: [RegExp, Length][] = [
  [/^(?:d|days?|daily)$/, [1, 'D']],
  [/^(?:w|wks?|weeks?|weekly)$/, [1, 'W']],
  [/^fortnight(?:s|ly)?$/, [2, 'W']],
  [/^(?:m|mos?|mths?|months?|monthly|pcm)$/, [1, 'M']],
  [/^(?:qtr|quarters?|quarterly)$/, [3, 'M']],
  [/^(?:(?:half|semi) ?(?:(?:a )?year|yearly|annual|annually)|twice (?:a year|per year|yearly))$/, [6, 'M']],
  [/^(?:y|yrs?|years?|yearly|annual|annually|annum)$/, [1, 'Y']],
  [/^biennial(?:ly)?$/, [2, 'Y']],
  // Unlike bimonthly and biannual, this has one meaning in billing.
  [/^bi ?weekly$/, [2, 'W']],
];
const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');

function countOf(word: string): number | null {
  if (/^\d+$/.test(word)) return Number(word);
  if (word === 'other') return 2;
  return NUMBER_WORDS.indexOf(word) + 1 || null;
}

/** The length that tidied words such as "every 3 months" name, or null. */
export function readInterval(tidied: string): Interval | null {
  if (/^(?:twice (?:a|per|each) month|twice[ -]monthly|semi[ -]?monthly|half a month|p0\.5m)$/.test(tidied))
    return TWICE_A_MONTH;
  const words = tidied
    .replace(/^p(?=\d+[dwmy]$)/, '')
    .replace(/(?<=[a-z\d])-/g, ' ')
    .replace(/(?<=\d)(?=[a-z])/, ' ')
    .replace(/^(?:once )?(?:(?:every|each|per|an?) |\/ ?)?/, '')
    .replace(/(?:['’]s?)? notice$|\.$/, '')
    .split(' ');
  const count = countOf(words[0] ?? '');
  const unitName = words.slice(count === null ? 0 : 1).join(' ');
  const length = UNITS.find(([pattern]) => pattern.test(unitName))?.[1];
  if (!length) return null;
  const interval = intervalOf((count ?? 1) * length[0], length[1]);
  return isInterval(interval) ? interval : null;
}

/** A cadence or a notice period as people type it. */
export function parseTypedInterval(text: string): Interval {
  const tidied = tidyTyped(text, EXAMPLES);
  if (/^bi[ -]?monthly$/.test(tidied)) refuseTyped(text, 'has two meanings. Type "every 2 months" or "every 2 weeks".');
  if (/^bi[ -]?(?:annual|annually|yearly)$/.test(tidied)) {
    refuseTyped(text, 'has two meanings. Type "every 6 months" or "every 2 years".');
  }
  return readInterval(tidied) ?? refuseTyped(text, `is not a length of time. ${EXAMPLES}`);
}
