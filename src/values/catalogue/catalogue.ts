import { isFreeMailDomain } from '../addresses.js';
import { CATEGORIES, type Category } from '../categories.js';
import { hostOf, isWithin, withParents } from './hosts.js';
import { bareName } from './spelling.js';
import { indexSpellings, type SpellingSearch } from './statement-spellings.js';
import { VENDOR_ENTRIES, type VendorEntry } from './vendor-entries.js';

export interface CatalogueVendor {
  /** Equal to `vendorKey(name)`. */
  key: string;
  name: string;
  aliases: string[];
  /** Its mail comes from these and their subdomains. Products of one company share some: ask `sendsFrom`. */
  domains: string[];
  /** As banks print it. A leading `=` marks an ordinary word, which counts only as the whole payee. */
  statement: string[];
  category: Category;
  /** Its own page for cancelling, or on how to. */
  cancelUrl: string | null;
  /** The public source that gives `cancelUrl`. */
  cancelSource: string | null;
}

let vendors: CatalogueVendor[] | undefined;
let byName: Map<string, CatalogueVendor> | undefined;
let byDomain: Map<string, CatalogueVendor[]> | undefined;
let searchStatement: SpellingSearch<CatalogueVendor> | undefined;

function toVendor(entry: VendorEntry, category: Category): CatalogueVendor {
  return {
    key: bareName(entry.name),
    name: entry.name,
    aliases: entry.aliases ?? [],
    domains: entry.domains,
    statement: entry.statement,
    category,
    cancelUrl: entry.cancelUrl ?? null,
    cancelSource: entry.cancelSource ?? null,
  };
}

export function allVendors(): readonly CatalogueVendor[] {
  return (vendors ??= CATEGORIES.flatMap((category) =>
    (VENDOR_ENTRIES[category] ?? []).map((entry) => toVendor(entry, category)),
  ));
}

function nameIndex(): Map<string, CatalogueVendor> {
  return (byName ??= new Map(
    allVendors().flatMap((vendor) =>
      [vendor.key, ...vendor.aliases.map(bareName)].map((name) => [name, vendor] as const),
    ),
  ));
}

/** The whole name must be the vendor's or one of its aliases, in any spelling. */
export function vendorByName(name: string): CatalogueVendor | null {
  return nameIndex().get(bareName(name)) ?? null;
}

export function vendorByKey(key: string): CatalogueVendor | null {
  const vendor = nameIndex().get(key);
  return vendor?.key === key ? vendor : null;
}

function indexDomains(): Map<string, CatalogueVendor[]> {
  const index = new Map<string, CatalogueVendor[]>();
  for (const vendor of allVendors()) {
    for (const domain of vendor.domains) index.set(domain, [...(index.get(domain) ?? []), vendor]);
  }
  return index;
}

/** Every product that lists this very domain. */
export function vendorsAtDomain(domain: string): readonly CatalogueVendor[] {
  return (byDomain ??= indexDomains()).get(domain) ?? [];
}

/** Null where the domain does not settle it: several products share it (google.com), or customers have mailboxes on it. */
export function vendorByDomain(hostOrAddress: string): CatalogueVendor | null {
  const host = hostOf(hostOrAddress);
  if (isFreeMailDomain(host)) return null;
  const senders = withParents(host)
    .map(vendorsAtDomain)
    .find(({ length }) => length > 0);
  return senders?.length === 1 ? (senders[0] ?? null) : null;
}

/** Whether the host is the vendor's own, shared with sister products or not. One where customers have mailboxes is not. */
export function sendsFrom(vendor: CatalogueVendor, hostOrAddress: string): boolean {
  return !isFreeMailDomain(hostOrAddress) && isWithin(hostOf(hostOrAddress), vendor.domains);
}

/** The vendor with the longest spelling that stands in a statement line as whole words. */
export function vendorByStatementText(text: string): CatalogueVendor | null {
  searchStatement ??= indexSpellings(allVendors());
  return searchStatement(text);
}
