import { isFreeMailDomain, registrableDomain } from '../../../values/addresses.js';
import { sendsFrom, vendorByDomain, vendorByName, vendorsAtDomain } from '../../../values/catalogue/catalogue.js';
import { fold } from '../../language/fold.js';
import { withoutLegalForm } from './names.js';
import type { MailText } from '../text/mail-text.js';
import { VOCABULARIES, type Vocabulary } from '../../language/languages.js';
import { patternOf, spansOf } from '../../language/patterns.js';

const MAX_NAME_LENGTH = 100;
const VIA = / \(?(?:via|through|über) .*$/i;
const EDGE = /^[\s"'|:,·–—-]{1,6}|[\s"'|:,·–—-]{1,6}$/g;

function squeezed(name: string): string {
  return fold(name).replace(/[^\p{L}\p{N}]/gu, '');
}

/** "The Acme Billing Team" is Acme. Words are taken from the ends only, so "Amazon Web Services" stays whole. */
function withoutDepartments(name: string, vocabularies: readonly Vocabulary[]): string {
  let rest = name;
  for (let round = 0; round < 4 && !vendorByName(rest); round += 1) {
    const folded = fold(rest);
    const edges = vocabularies.flatMap((vocabulary) => spansOf(patternOf(vocabulary, 'department'), folded));
    const last = edges.filter(({ end }) => end === rest.length).toSorted((a, b) => a.start - b.start)[0];
    const first = edges.find(({ start, end }) => start === 0 && (folded.slice(0, end) !== 'the' || round > 0));
    const shorter = last ? rest.slice(0, last.start) : rest.slice(first?.end ?? 0);
    if (shorter === rest) break;
    rest = shorter.replace(EDGE, '');
  }
  return rest;
}

/** The sender's name without its department, its "via" and the person who signs for it. Empty if nothing is left. */
export function displayName(mail: MailText): string {
  const written = (mail.letter.from?.name ?? '').slice(0, MAX_NAME_LENGTH).replace(/\s+/g, ' ');
  if (written.includes('@') && !written.includes(' @')) return '';
  const company = written
    .replace(VIA, '')
    .replace(/^\p{L}{2,20}(?: \p{L}{2,20})? (?:from|at|@) /u, '')
    .replace(EDGE, '');
  if (mail.letter.from?.address.includes(`@${squeezed(company)}.`) && company.includes(' ')) return company;
  return withoutLegalForm(withoutDepartments(company, mail.languages.main ? mail.languages.all : VOCABULARIES));
}

/** The domain's name as the mail itself spells it: "Field Notes" for fieldnotes.example. */
function spelledInText(mail: MailText, label: string): string | null {
  if (label.length < 3 || label.length > 40) return null;
  const spelling = new RegExp(`(?<![\\w@./-])${label.split('').join('[ -]?')}(?![\\w@]|\\.[a-z])`, 'i');
  return spelling.exec(mail.text)?.[0] ?? null;
}

/** One company sends for several products: google.com for Google One and Google Cloud. The words tell which. */
export function productOfSender(mail: MailText, words: string): string | null {
  const address = mail.letter.from?.address ?? '';
  const domain = registrableDomain(address);
  const sisters = vendorsAtDomain(domain ?? '').filter((vendor) => sendsFrom(vendor, address));
  const folded = fold(words);
  const named = sisters.flatMap(({ name }) => (folded.includes(fold(name)) ? [name] : []));
  return named.toSorted((a, b) => folded.indexOf(fold(a)) - folded.indexOf(fold(b)) || b.length - a.length)[0] ?? null;
}

/** Who sent the mail, by their name, the catalogue or their domain. */
export function senderName(mail: MailText): string | null {
  const name = displayName(mail);
  const address = mail.letter.from?.address ?? '';
  const domain = address === '' || isFreeMailDomain(address) ? null : registrableDomain(address);
  if (domain === null) return name || null;
  const written = domain.slice(0, domain.indexOf('.'));
  const label = written.replace(/[^a-z\d]/g, '');
  const ofDomain = written.charAt(0).toUpperCase() + written.slice(1);
  const catalogued = vendorByDomain(address)?.name;
  const isCompany = name === '' || (squeezed(name) === label && !vendorByName(name));
  const product = isCompany ? productOfSender(mail, mail.text.slice(0, mail.subject.end + 300)) : null;
  if (product) return product;
  if (name === '') {
    const tagged = /^\[([^\]]{2,30})\]/.exec(mail.letter.subject)?.[1];
    return catalogued ?? spelledInText(mail, label) ?? tagged ?? ofDomain;
  }
  const squeezedName = squeezed(name);
  if (vendorByName(name) || squeezedName.includes(label) || label.includes(squeezedName)) return name;
  // The name may be a person's. It is the vendor's where the mail uses it and has no better one.
  const inSubject = squeezed(mail.letter.subject).includes(squeezedName);
  if (inSubject || VIA.test(mail.letter.from?.name ?? '')) return name;
  // "Acme Billing" is Acme, whichever service sends its mail. A person's department is set off, as in "Ana Ruiz, Billing".
  const isDepartment = /^ [\p{L} ]+$/u.test(mail.letter.from?.name.split(name)[1] ?? '');
  if (isDepartment && !catalogued && mail.text.includes(name)) return name;
  const [firstName = ''] = name.split(' ');
  const isPerson = name.includes(' ') && mail.text.split('\n').slice(2).includes(firstName);
  return catalogued ?? spelledInText(mail, label) ?? (isPerson ? ofDomain : name);
}
