import { payeeName } from '../payee.js';
import { phrasePattern, spacedWords } from './phrases.js';
import { FIRM_WORDS, GIVEN_NAMES, NAMED_CHAINS, SURNAMES, WEAK_GIVEN_NAMES } from './words/names.js';
import { BETWEEN_PEOPLE, SENT_BY_HAND, TAKEN_BY_FIRMS, TITLES } from './words/people.js';

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const givenNames = setOf(GIVEN_NAMES);
const weakGivenNames = setOf(WEAK_GIVEN_NAMES);
const surnames = setOf(SURNAMES);
const firmWords = setOf(FIRM_WORDS);
const titles = new Set(TITLES.split('\n'));
const chains = phrasePattern(NAMED_CHAINS);
const sentByHand = phrasePattern(SENT_BY_HAND);
const betweenPeople = phrasePattern(BETWEEN_PEOPLE);
const takenByFirms = phrasePattern(TAKEN_BY_FIRMS);

const SURNAME_SHAPE =
  /^mc...|...(?:s[eo]n|ez|sk[aiy]|wicz|ova|enko|escu|mann|berg|strom|qvist|etti|elli|oglu|opoulos)$/;
const LEGAL_FORM = / (?:ltd|limited|llc|llp|inc|plc|corp|pty|gmbh|ag|kg|e v|ev|bv|sarl|sas|srl|sl|ltda|& co) /;
/** One sign alone, such as a first name, is as likely to be a brand's. */
const SIGNS_NEEDED = 2;

function isSurname(word: string): boolean {
  return surnames.has(word) || SURNAME_SHAPE.test(word);
}

/** How much speaks for these words being somebody's name. */
function signsIn([first = '', ...rest]: readonly string[]): number {
  const [second = ''] = rest;
  if (titles.has(first) && rest.length > 0)
    return 1 + Number(second.length === 1 || givenNames.has(second) || rest.some(isSurname));
  if (givenNames.has(first)) return 1 + Number(rest.length === 1 || rest.some(isSurname));
  const leads = weakGivenNames.has(first) || (first.length === 1 && rest.length > 0);
  // Banks also write the surname first.
  if (isSurname(first) && (givenNames.has(second) || second.length === 1)) return 2;
  return Number(leads) + Number(rest.some(isSurname));
}

/** Whether a statement line, or the name on a receipt, is that of a person and not of a firm. */
export function paysAPerson(description: string): boolean {
  const text = spacedWords(description);
  const name = spacedWords(payeeName(description)).trim().split(' ');
  if (LEGAL_FORM.test(text) || chains.test(text) || name.some((word) => firmWords.has(word))) return false;
  if (betweenPeople.test(text)) return true;
  if (takenByFirms.test(text) || /['’]s\b|&/i.test(description)) return false;
  const signs = signsIn(name);
  return signs + Number(signs > 0 && sentByHand.test(text)) >= SIGNS_NEEDED;
}
