import { visibleTo } from '../../../ledger/members/viewer.js';
import type { PageContext } from '../site.js';

/** Always a download, since anybody may have written what is in it. */
export async function sendDocument(c: PageContext): Promise<Response> {
  const { ledger, member } = c.var.visit;
  const document = await ledger.db.document.findFirst({
    where: { id: c.req.param('id') ?? '', bill: visibleTo(member) },
  });
  if (!document) return c.text('There is no such document.\n', 404);
  return c.body(Buffer.from(document.content, 'base64'), 200, {
    'content-type': 'application/octet-stream',
    'content-disposition': `attachment; filename="${document.name.replace(/[^\w .-]/g, '_')}"`,
  });
}
