import { readLetter } from '../../../src/readers/mail/read-letter.js';
import type { Letter } from '../../../src/readers/mail/mail.js';

export const TODAY = '2027-02-10';

export function letter(subject: string, text: string, rest: Partial<Letter> = {}): Letter {
  const from = { name: 'Larkfield', address: 'hello@larkfield.example' };
  return { from, subject, date: TODAY, text, links: [], markup: [], bulk: false, ...rest };
}

export function read(subject: string, text: string, rest: Partial<Letter> = {}, homeCurrency = 'USD') {
  return readLetter(letter(subject, text, rest), { homeCurrency });
}

/** A subject, a body, and "kind amount currency interval next-date" with `-` for not stated, with "possible" before a doubtful one, or "none". */
export type Wording = [subject: string, body: string, expected: string];
