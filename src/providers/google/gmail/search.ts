import type { MailQuery } from '../../../ports/mailbox.js';
import { BILLING_WORDS } from '../../billing-words.js';

const epochSeconds = (date: Date): number => Math.floor(date.getTime() / 1000);

export function periodSearch({ after, before }: MailQuery): string {
  return `after:${epochSeconds(after)}${before ? ` before:${epochSeconds(before)}` : ''}`;
}

/** In Gmail's search language, where braces mean "any of these". */
export function likelySearch(query: MailQuery): string {
  const orRecent = query.allFoldersAfter ? ` after:${epochSeconds(query.allFoldersAfter)}` : '';
  return [
    periodSearch(query),
    '-in:drafts',
    orRecent ? `{-in:spam${orRecent}}` : '-in:spam',
    // Mail that one forwards to oneself is in both.
    `{-in:sent in:inbox${orRecent}}`,
    // Gmail looks for them in attachments too.
    `(${BILLING_WORDS.join(' OR ')})`,
  ].join(' ');
}

/**
 * What is not worth its bytes. These are listed and taken away from all of the period's mail, since Gmail answers a
 * search that it misunderstands with nothing, and that must never pass for an empty mailbox.
 */
export function unwantedSearches(query: MailQuery): string[] {
  const untilGap = periodSearch({ ...query, before: query.allFoldersAfter ?? query.before });
  return [
    `${periodSearch(query)} in:drafts`,
    `${untilGap} in:spam`,
    `${untilGap} in:sent -in:inbox`,
    // With no billing word and no document, it holds photographs or the like.
    `${periodSearch(query)} larger:1M -filename:pdf -filename:eml`,
  ];
}
