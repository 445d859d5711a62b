import { senderOf } from '../../values/addresses.js';
import { sendsFrom, vendorByName } from '../../values/catalogue/catalogue.js';
import { bareName, foldText, wordsOf } from '../../values/catalogue/spelling.js';
import { intermediaryByDomain, isSigningService } from '../../values/intermediaries.js';
import type { KnownSender } from '../bill.js';
import type { Provenance } from '../evidence.js';

const SHORTEST_NAME = 3;

/** Whose word a mail is: its sender's, or that of whoever passed it on. */
export function speakerOf({ sender, courier }: Provenance): string {
  return courier === null ? senderOf(sender ?? '') : `via ${courier}`;
}

export function isIntermediary(author: string): boolean {
  return !author.includes('@') && (intermediaryByDomain(author) !== null || isSigningService(author));
}

/** "Homesure Insurance" is spelt by homesure.example, and "Homesure" not by homesure-billing.example. */
function spells(author: string, name: string): boolean {
  const label = (author.split('.')[0] ?? '').replaceAll('-', '');
  if (author.includes('@') || label.length < SHORTEST_NAME) return false;
  const words = wordsOf(foldText(name));
  return bareName(name) === label || words.some((_, last) => bareName(words.slice(0, last + 1).join(' ')) === label);
}

/** Whether a mail may speak for the bill that has these names and these senders. A stranger settles nothing. */
export function standingOf(
  mail: Provenance,
  bill: { names: readonly string[]; senders: readonly KnownSender[] },
): 'known' | 'stranger' {
  return mail.isVouched || isKnown(mail, bill.names, bill.senders) ? 'known' : 'stranger';
}

function isKnown(mail: Provenance, names: readonly string[], senders: readonly KnownSender[]): boolean {
  const author = speakerOf(mail);
  const itself = senders.find(({ id }) => id === author);
  const earlier = itself && mail.courier === null ? [itself] : senders;
  if (mail.authentication !== 'pass' && earlier.some(({ isProven }) => isProven)) return false;
  if (itself || mail.courier !== null) return itself !== undefined;
  const catalogued = names.flatMap((name) => vendorByName(name) ?? []);
  if (catalogued.some((vendor) => sendsFrom(vendor, mail.sender ?? ''))) return true;
  if (isIntermediary(author)) return senders.length === 0;
  const hasNoSender = senders.every(({ id }) => isIntermediary(id));
  return catalogued.length === 0 && hasNoSender && names.some((name) => spells(author, name));
}

/** Whether its address alone shows the sender to be the vendor, or one who bills for it. */
export function isNamesake(mail: Provenance, names: readonly string[]): boolean {
  return standingOf(mail, { names, senders: [] }) === 'known';
}

function including(senders: readonly KnownSender[], sender: KnownSender): readonly KnownSender[] {
  const before = senders.find(({ id }) => id === sender.id);
  if (before && (before.isProven || !sender.isProven)) return senders;
  return [...senders.filter((other) => other !== before), sender];
}

/** A bill's senders once it has believed this mail. A forward introduces its original only to a bill with none. */
export function withSenderOf(senders: readonly KnownSender[], mail: Provenance): readonly KnownSender[] {
  const author = { id: speakerOf(mail), isProven: mail.authentication === 'pass' };
  if (mail.courier === null) return including(senders, author);
  const original = senders.length === 0 && mail.sender ? [{ id: senderOf(mail.sender), isProven: false }] : senders;
  return mail.isVouched ? original : including(original, author);
}

export function sendersOf(mails: readonly Provenance[]): readonly KnownSender[] {
  return mails.reduce(withSenderOf, []);
}
