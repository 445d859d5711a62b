/** Each has a mailbox's source id as its subject, so each runs once at a time for a mailbox. */
export const SYNC_JOB = 'mailbox.sync';
export const SCAN_JOB = 'mailbox.scan';
export const RETRY_JOB = 'mailbox.retry';
export const NOTIFY_JOB = 'mailbox.notify';
