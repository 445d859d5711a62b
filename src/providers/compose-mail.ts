import { ACTION_HEADER } from '../values/own-mail.js';
import { NotSent, type OutgoingMail } from '../ports/mailbox.js';

/** One plain address. A comma, a bracket or a line break could smuggle in a second recipient. */
const ADDRESS = /^[^\s\p{Cc}@,;:<>()[\]\\"]{1,64}@[\p{L}\p{N}.-]{1,255}$/u;
const MESSAGE_ID = /^<?([!-;=?-~]{1,900})>?$/;

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** The mail as MIME. `earlier` holds the Message-IDs of its thread, oldest first. */
export async function composeMail(
  mail: OutgoingMail,
  date: Date,
  earlier: readonly string[] = [],
  messageId?: string,
): Promise<Buffer> {
  for (const address of [mail.to, mail.from.address]) {
    if (!ADDRESS.test(address)) throw new NotSent(`"${oneLine(address).slice(0, 80)}" is not one mail address.`, false);
  }
  const { default: MailComposer } = await import('nodemailer/lib/mail-composer');
  const ids = [...earlier, mail.replyTo?.messageId ?? ''].flatMap((id) => MESSAGE_ID.exec(id)?.[1] ?? []);
  const references = ids.filter((id, index) => ids.lastIndexOf(id) === index).map((id) => `<${id}>`);
  const composer = new MailComposer({
    from: { name: oneLine(mail.from.name), address: mail.from.address },
    to: { name: '', address: mail.to },
    subject: oneLine(mail.subject),
    text: mail.text,
    date,
    messageId,
    ...(references.length > 0 ? { inReplyTo: references.at(-1), references } : {}),
    headers: { [ACTION_HEADER]: oneLine(mail.actionId) },
    newline: 'win',
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  return composer.compile().build();
}
