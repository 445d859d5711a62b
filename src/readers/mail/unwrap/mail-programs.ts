import { anyOf, WordLists } from '../../../values/word-lists.js';
import type { MailHeaders } from '../../formats/mime/headers.js';

export const MAIL_PROGRAMS = new WordLists(new URL('./mail-programs.txt', import.meta.url));

const any = (name: string): string => anyOf(MAIL_PROGRAMS.list(name));
const LEADING_TAG = String.raw`^(?:\[[^\]]{1,40}\] ?){0,2}`;
const UNWANTED_FOLDER = new RegExp(`(?:^|,)${any('unwantedFolder')}(?:,|$)`, 'i');

export const FORWARD_SUBJECT = new RegExp(`${LEADING_TAG}\\[?${any('forwardPrefix')} ?[:：] ?`, 'i');
export const REPLY_SUBJECT = new RegExp(`${LEADING_TAG}${any('replyPrefix')}(?:\\[\\d+\\])? ?[:：]`, 'i');
export const AUTO_REPLY_SUBJECT = new RegExp(`^${any('autoReplySubject')}`, 'i');
export const FORWARD_MARKER = new RegExp(`^[-_= ]*${any('forwardMarker')}[-_=:： ]*$`, 'i');
export const ORIGINAL_MARKER = new RegExp(`^[-_= ]{2,}${any('originalMarker')}[-_= ]*$`, 'i');
export const ATTRIBUTION = new RegExp(`${any('attribution')}.{0,200}[:：]$|^\\d{4}年.{0,200}@.{0,100}[:：]$`, 'i');

/** Those that a mailbox's export names, parted by commas. */
export function foldersOf(headers: MailHeaders): string {
  return MAIL_PROGRAMS.list('folderHeader')
    .map((name) => headers.text(name))
    .join(',');
}

export function isSpamTrashOrDraft(headers: MailHeaders): boolean {
  return UNWANTED_FOLDER.test(foldersOf(headers));
}
