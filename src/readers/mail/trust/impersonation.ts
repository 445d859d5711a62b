import { domainToUnicode } from 'node:url';
import { isFreeMailDomain, isHelpDesk } from '../../../values/addresses.js';
import { hostOf, isWithin } from '../../../values/catalogue/hosts.js';
import { intermediaryByDomain, isSigningService } from '../../../values/intermediaries.js';
import { anyOf } from '../../../values/word-lists.js';
import type { Letter } from '../mail.js';
import type { Sender } from '../../formats/mime/headers.js';
import { brandNamed, isAnybodysName, isKnownHost, isRoleWord, namesNobody, SENDERS, type Brand } from './brands.js';
import { domainParts, sameDomain } from './domains.js';
import { isOneSlipFrom, skeletonOf } from './look-alike.js';

/**
 * `unproven` is the middle way for a domain that may well be the vendor's but that the catalogue lacks: the mail is
 * read, and its sender counts as unknown.
 */
export type Impersonation = { is: 'clear' } | { is: 'unproven' } | { is: 'forged'; reason: string };

type Content = Pick<Letter, 'links' | 'text'>;
type Likeness = 'regional' | 'mailer' | 'namesake' | 'lure' | 'misspelt' | 'unrelated';

const CLEAR: Impersonation = { is: 'clear' };
const UNPROVEN: Impersonation = { is: 'unproven' };
const THROWAWAY_SUFFIXES = new Set(SENDERS.list('throwawaySuffixes'));
const MAILER_AFFIX = new RegExp(`^${anyOf(SENDERS.list('mailerAffixes'))}$`);
const BILL_PRESENTERS = SENDERS.list('billPresenters');

// Only a verified bank can register here, and a bank announces the mandates that it pays.
const BANKS_ONLY = /\.bank(?:\.in)?$/;

function likenessOf(host: string, brand: Brand): Likeness {
  const { label: ascii, suffix } = domainParts(host);
  const label = domainToUnicode(ascii) || ascii;
  const names = [brand.key, ...brand.domains.map((domain) => domainParts(domain).label)];
  if (names.includes(label)) return THROWAWAY_SUFFIXES.has(suffix) ? 'lure' : 'regional';
  if (isHelpDesk(host) && names.includes(host.split('.')[0] ?? '')) return 'regional';

  const joined = label.replaceAll('-', '');
  const affixes = names
    .filter((name) => name === brand.key || name.length > 3)
    .map((name) => joined.split(name.replaceAll('-', '')))
    .find((pieces) => pieces.length > 1)
    ?.filter(Boolean);
  if (affixes?.every((affix) => MAILER_AFFIX.test(affix)) && !names.some((name) => isOneSlipFrom(label, name)))
    return 'mailer';
  if (names.some((name) => skeletonOf(name) === skeletonOf(label) || (name.length > 4 && isOneSlipFrom(label, name))))
    return 'misspelt';
  if (!affixes) return 'unrelated';
  return brand.ordinary && ![...affixes, ...label.split('-')].some(isRoleWord) ? 'namesake' : 'lure';
}

function linkedHosts({ links, text }: Content): string[] {
  const urls = `${links.map(({ url }) => url).join(' ')} ${text}`;
  return [...urls.matchAll(/https?:\/\/(?:[^\s/@]{1,100}@)?([^\s/:?#<>")\],]{1,253})/gi)].map(([, host = '']) =>
    hostOf(host),
  );
}

function judgeClaim(host: string, brand: Brand, letter: Content): Impersonation {
  if (isWithin(host, brand.domains)) return isFreeMailDomain(host) ? UNPROVEN : CLEAR;
  if (isWithin(host, BILL_PRESENTERS) || BANKS_ONLY.test(host)) return UNPROVEN;
  const likeness = likenessOf(host, brand);
  const links = linkedHosts(letter);
  const toBrand = links.filter((link) => isWithin(link, brand.domains));
  const mayBeHonest = {
    regional: true,
    namesake: true,
    mailer: toBrand.length > 0 || (brand.ordinary && !links.some((link) => sameDomain(link, host))),
    lure: false,
    misspelt: false,
    unrelated: false,
  }[likeness];
  if (mayBeHonest) return UNPROVEN;
  const how = likeness === 'unrelated' ? 'is not one of its domains' : 'only looks like one of its domains';
  return { is: 'forged', reason: `It poses as ${brand.name}, but comes from ${host}, which ${how}.` };
}

/** The brand that a domain mimics all by itself: `netf1ix.com`, `netflix-billing.com`, `netflix.com.mail.example`. */
function brandMimicked(host: string): Brand | null {
  const { label } = domainParts(host);
  const buried = /([^.]+)\.com[.-](?![a-z]{2}$)/.exec(host)?.[1];
  const brand = (buried ? brandNamed(buried) : null) ?? brandNamed(domainToUnicode(label));
  return brand && !brand.ordinary && brand.key !== label ? brand : null;
}

/** Whether a sender poses as a known vendor: by its name, by its domain, or by the `vendors` that it bills for. */
export function impersonationBy(sender: Sender, letter: Content, vendors: string[]): Impersonation {
  const host = hostOf(sender.address);
  if (host === '' || intermediaryByDomain(host)) return CLEAR;
  const billed = vendors.flatMap((vendor) => brandNamed(vendor) ?? []);
  const named = brandNamed(sender.name);
  const isStranger = (brand: Brand): boolean => !isWithin(host, brand.domains);
  // One known company may bill for another, as a phone company does for a streaming service.
  if (isKnownHost(host) && !isFreeMailDomain(host)) return named && isStranger(named) ? UNPROVEN : CLEAR;
  if (isSigningService(host)) return UNPROVEN;

  if (named) {
    const isBareName = isAnybodysName(named) && !sender.name.includes(' ');
    const mentionsBrand = linkedHosts(letter).some((link) => isWithin(link, named.domains));
    const isCoincidence = isBareName && likenessOf(host, named) === 'unrelated' && !mentionsBrand;
    return isCoincidence ? UNPROVEN : judgeClaim(host, named, letter);
  }
  const claimed =
    (isFreeMailDomain(host) ? null : brandMimicked(host)) ??
    billed.find(
      (brand) => !isAnybodysName(brand) && (namesNobody(sender.name) || likenessOf(host, brand) === 'misspelt'),
    );
  if (claimed) return judgeClaim(host, claimed, letter);
  // A reseller under its own name, or a member who pasted a receipt.
  return billed.some(isStranger) ? UNPROVEN : CLEAR;
}
