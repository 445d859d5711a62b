import { Refusal } from '../../../values/refusal.js';
import { refusalView } from '../access/admit.js';
import { askPage } from './ask.js';
import { connectionsPage } from '../connections/connections-page.js';
import { readingPage } from '../connections/reading-page.js';
import { setupPage } from '../setup/setup-page.js';
import { billPage, deadlinesPage, letterPage } from './bill.js';
import { billsPage } from './bills.js';
import { briefPage } from './brief.js';
import { calendarPage } from './calendar.js';
import { commandPage, commandsPage } from './commands.js';
import { inboxPage } from './inbox.js';
import { replyPage } from './reply.js';
import { reportPage } from './report.js';
import { rulesPage } from './rules.js';
import { settingsPage } from './settings.js';
import { spendingPage } from './spending.js';
import { uploadPage, uploadResultPage } from './upload.js';
import { sendView, type View } from '../parts/view.js';
import type { PageContext, Visit } from '../site.js';

/** A page only reads. */
type Page = (visit: Visit, id: string) => View | Promise<View>;

/** Every address that shows a member something. */
export const PAGES: Record<string, Page> = {
  '/': inboxPage,
  '/ask': askPage,
  '/brief': briefPage,
  '/bills': billsPage,
  '/bills/:id': billPage,
  '/bills/:id/letter': letterPage,
  '/deadlines': deadlinesPage,
  '/calendar': calendarPage,
  '/spending': spendingPage,
  '/rules': rulesPage,
  '/report': reportPage,
  '/upload': uploadPage,
  '/upload/result': uploadResultPage,
  '/connections': connectionsPage,
  '/reading/:id': readingPage,
  '/setup/:id': setupPage,
  '/settings': settingsPage,
  '/commands': commandsPage,
  '/commands/:id': commandPage,
  '/replies/:id': replyPage,
};

export async function showPage(c: PageContext, page: Page): Promise<Response> {
  try {
    return await sendView(c, await page(c.var.visit, c.req.param('id') ?? ''));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return sendView(c, { ...refusalView(error.message, '/', 404), title: 'There is nothing here' });
  }
}
