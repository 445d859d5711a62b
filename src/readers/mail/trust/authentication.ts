import type { Authentication } from '../../../values/notice.js';
import { SENDERS } from './brands.js';
import { sameDomain } from './domains.js';

interface Check {
  method: string;
  result: string;
  /** The domain or address that was checked, if it is named. */
  domain: string;
}

/** What one receiving server wrote into `Authentication-Results`. */
export interface Report {
  receiver: string;
  checks: Check[];
  /** The From domain asks for nothing to be done when DMARC fails. */
  hasNoPolicy: boolean;
}

const ONE_HEADER_RECEIVERS = SENDERS.list('oneHeaderReceivers');
/** It writes the topmost header, and mostly without its name. */
const MICROSOFT = 'mx.microsoft.com';
/** Its Bridge reorders a mail's headers. */
const PROTON = 'mail.protonmail.ch';
const CHECKED_DOMAIN = /\s(?:header\.(?:from|d|i)|smtp\.mailfrom)=(\S+)/;
const NO_POLICY = /(?:^|;)\s*dmarc ?= ?fail\b[^;]{0,300}?(?:[(\s,]p=none|policy=none|action=none)\b/i;

/** Comments and quoted strings repeat the sender's own words, which may be `; dmarc=pass`. */
function withoutAsides(value: string): string {
  let kept = '';
  let depth = 0;
  let quoted = false;
  for (const [token] of value.matchAll(/\\.|["()]|[^\\"()]+/g)) {
    if (token === '"' && depth === 0) quoted = !quoted;
    else if (quoted) continue;
    else if (token === '(') depth++;
    else if (token === ')') depth = Math.max(0, depth - 1);
    else if (depth === 0) kept += token;
  }
  return kept;
}

function parseReport(value: string): Report {
  const clauses = withoutAsides(value).toLowerCase().split(';');
  const checks = clauses.flatMap((clause) => {
    const [, method, result] = /^(\w+) ?= ?(\w+)/.exec(clause.trim()) ?? [];
    return method && result ? [{ method, result, domain: CHECKED_DOMAIN.exec(clause)?.[1] ?? '' }] : [];
  });
  return { receiver: clauses[0]?.trim().split(/\s/, 1)[0] ?? '', checks, hasNoPolicy: NO_POLICY.test(value) };
}

/** iCloud and Fastmail write a header for each check. A method that is already reported keeps its result. */
function merged(upper: Report, lower: Report): Report {
  const fresh = lower.checks.filter(({ method }) => !upper.checks.some((check) => check.method === method));
  const hasNoPolicy = fresh.some(({ method }) => method === 'dmarc') ? lower.hasNoPolicy : upper.hasNoPolicy;
  return { ...upper, checks: [...upper.checks, ...fresh], hasNoPolicy };
}

function isWrittenBy(receiver: string, report: Report): boolean {
  if (receiver.startsWith('*.')) return `.${report.receiver}`.endsWith(receiver.slice(1));
  return receiver !== '' && report.receiver === receiver;
}

/** Where the order of the headers is lost, a second DMARC result is the sender's, and nobody can tell which. */
function unorderedReport([first, ...others]: Report[]): Report | null {
  if (!first) return null;
  const checks = [first, ...others].flatMap((report) => report.checks);
  if (checks.filter(({ method }) => method === 'dmarc').length <= 1) return others.reduce(merged, first);
  return { ...first, checks: checks.filter(({ result }) => result !== 'pass'), hasNoPolicy: false };
}

/**
 * A sender can write these headers too, but only below the receiver's. `receiver` is the mailbox's own server, and in a
 * file it is whoever wrote the topmost.
 */
export function reportOf(headers: readonly string[], receiver?: string): Report | null {
  const reports = headers.map(parseReport);
  if (receiver === MICROSOFT)
    return reports[0] && /^mx\.microsoft\.com$|=/.test(reports[0].receiver) ? reports[0] : null;
  if (receiver === PROTON) return unorderedReport(reports.filter((report) => report.receiver === PROTON));
  const start = receiver === undefined ? 0 : reports.findIndex((report) => isWrittenBy(receiver, report));
  const first = reports[start];
  if (!first || ONE_HEADER_RECEIVERS.includes(first.receiver)) return first ?? null;
  const below = reports.slice(start + 1);
  const end = below.findIndex((report) => !sameDomain(report.receiver, first.receiver));
  return (end === -1 ? below : below.slice(0, end)).reduce(merged, first);
}

function says({ checks }: Report, method: string, result: string): boolean {
  return checks.some((check) => check.method === method && check.result === result);
}

function hasFailed(report: Report): boolean {
  // Forwarding and groups break a signature, and vouch for the mail with an ARC seal.
  if (says(report, 'arc', 'pass')) return false;
  const somethingPasses = says(report, 'dkim', 'pass') || says(report, 'spf', 'pass');
  // A small vendor's mailing service signs with its own domain.
  if (says(report, 'dmarc', 'fail')) return !(report.hasNoPolicy && somethingPasses);
  if (somethingPasses || says(report, 'dmarc', 'pass')) return false;
  return says(report, 'spf', 'fail') || (says(report, 'spf', 'softfail') && says(report, 'dkim', 'fail'));
}

export function verdictOn(report: Report | null, fromAddress: string): Authentication {
  if (!report) return 'unknown';
  if (hasFailed(report)) return 'fail';
  const passes = report.checks.some(
    ({ method, result, domain }) =>
      method === 'dmarc' && result === 'pass' && sameDomain(domain || fromAddress, fromAddress),
  );
  return passes ? 'pass' : 'unknown';
}

/** Whether any check passed for the address's own domain, which also serves a domain with no DMARC record. */
export function backs(report: Report | null, address: string): boolean {
  return (report?.checks ?? []).some(
    ({ method, result, domain }) =>
      ['dmarc', 'dkim', 'spf'].includes(method) && result === 'pass' && sameDomain(domain, address),
  );
}
