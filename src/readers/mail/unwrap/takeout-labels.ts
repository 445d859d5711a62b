import type { MailHeaders } from '../../formats/mime/headers.js';

/** Google Takeout includes these folders, and writes their names in the account's language. */
const UNWANTED_LABEL =
  /(?:^|,)(?:spam|trash|bin|drafts?|papierkorb|entwürfe|corbeille|brouillons|papelera|borradores|lixeira|lixo|rascunhos|cestino|bozze|prullenbak|concepten|skräppost|papperskorgen|utkast|kosz|wersje robocze|迷惑メール|ゴミ箱|下書き|스팸함?|휴지통|임시보관함|垃圾邮件|已删除邮件|草稿)(?:,|$)/i;

export function isSpamTrashOrDraft(headers: MailHeaders): boolean {
  return UNWANTED_LABEL.test(headers.text('x-gmail-labels'));
}
