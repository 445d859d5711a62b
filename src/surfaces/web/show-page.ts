import { Refusal } from '../../values/refusal.js';
import { admit, refusalView } from './admit.js';
import type { Exchange } from './exchange.js';
import { billPage } from './pages/bill.js';
import { billsPage } from './pages/bills.js';
import { briefPage } from './pages/brief.js';
import { calendarPage } from './pages/calendar.js';
import { commandPage, commandsPage } from './pages/commands.js';
import { connectionsPage } from './pages/connections.js';
import { inboxPage } from './pages/inbox.js';
import { replyPage } from './pages/reply.js';
import { reportPage } from './pages/report.js';
import { rulesPage } from './pages/rules.js';
import { settingsPage } from './pages/settings.js';
import { spendingPage } from './pages/spending.js';
import { uploadPage, uploadResultPage } from './pages/upload.js';
import type { PagePath } from './paths.js';
import { sendView, type View } from './send-view.js';
import type { Visit } from './session.js';
import { offerWelcome } from './welcome.js';

/** `rest` is what the `*` of its path stands for. A page only reads. */
type Page = (visit: Visit, rest: string) => View | Promise<View>;

const PAGES: Record<PagePath, Page> = {
  '/': inboxPage,
  '/brief': briefPage,
  '/bills': billsPage,
  '/bills/*': billPage,
  '/calendar': calendarPage,
  '/spending': spendingPage,
  '/rules': rulesPage,
  '/report': reportPage,
  '/upload': uploadPage,
  '/upload/result': uploadResultPage,
  '/connections': connectionsPage,
  '/settings': settingsPage,
  '/commands': commandsPage,
  '/commands/*': commandPage,
  '/replies/*': replyPage,
};

export async function showPage(exchange: Exchange, path: PagePath): Promise<void> {
  if (await offerWelcome(exchange)) return;
  const visit = await admit(exchange);
  if (!visit) return;
  try {
    const rest = visit.url.pathname.slice(path.length - 1).replaceAll('%20', ' ');
    await sendView(visit, await PAGES[path](visit, rest));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await sendView(visit, { ...refusalView(error.message, '/', 404), title: 'There is nothing here' });
  }
}
