import { Hono, type MiddlewareHandler } from 'hono';
import { MONTH_ZIP_PATH, sendMonthZip } from './pages/month-download.js';
import { every } from 'hono/combine';
import { FEED_PATH, LOGIN_PATH } from '../../commands/access/addresses.js';
import type { Services } from '../../ledger/services.js';
import { whyForeign } from '../../platform/http/origin.js';
import { limits, newRoutes, type Limits, type Routes } from '../../platform/http/routes.js';
import { ownForm, signedIn } from './access/admit.js';
import { provenCaller } from './access/session.js';
import { offerSignIn, signIn, signOut } from './access/sign-in.js';
import { sendCurrency, takeWelcome, welcomeFirst } from './access/welcome.js';
import { sendAsset } from './assets.js';
import { sendFeed } from './calendar-feed.js';
import { runPress } from './forms/run-press.js';
import { LIMITS } from './limits.js';
import { sendDocument } from './pages/document.js';
import { PAGES, showPage } from './pages/show-page.js';
import {
  LOGOUT_PATH,
  RUN_PATH,
  TEAMS_PACKAGE_PATH,
  UPLOAD_AGAIN_PATH,
  UPLOAD_ANSWER_PATH,
  WELCOME_CURRENCY_PATH,
  WELCOME_PATH,
} from './paths.js';
import { sendTeamsPackage, takeSetup } from './setup/take-setup.js';
import { newSite, type PageEnv, type PageHost } from './site.js';
import { takeAnswer, takeChanges, takeUpload } from './upload/take-upload.js';

export function webRoutes(services: Services, host: PageHost): Routes[] {
  const site = newSite(services, host);
  const ownOrigin: MiddlewareHandler<PageEnv> = async (c, next) => {
    c.set('site', site);
    const foreign = whyForeign(services.config, c.req.header());
    return foreign ? c.text(`${foreign}\n`, 403) : next();
  };
  const guard = (most: Limits): MiddlewareHandler<PageEnv> =>
    every(limits({ ...most, provenCaller: (c) => provenCaller(site, c) }), ownOrigin);

  const web = new Hono<PageEnv>();
  for (const [path, page] of Object.entries(PAGES))
    web.get(path, guard(LIMITS.page), welcomeFirst, signedIn, (c) => showPage(c, page));
  web.get('/documents/:id', guard(LIMITS.page), signedIn, sendDocument);
  web.get(MONTH_ZIP_PATH, guard(LIMITS.monthZip), signedIn, sendMonthZip);
  web.post(RUN_PATH, guard(LIMITS.form), signedIn, ownForm, runPress);
  web.post('/setup/:id', guard(LIMITS.setup), signedIn, ownForm, takeSetup);
  web.get(TEAMS_PACKAGE_PATH, guard(LIMITS.signInPage), signedIn, sendTeamsPackage);
  web.post('/upload', guard(LIMITS.upload), signedIn, takeUpload);
  web.post(UPLOAD_ANSWER_PATH, guard(LIMITS.uploadAnswer), signedIn, ownForm, takeAnswer);
  web.post(UPLOAD_AGAIN_PATH, guard(LIMITS.uploadAnswer), signedIn, ownForm, takeChanges);
  web.post(LOGOUT_PATH, guard(LIMITS.signInForm), signedIn, ownForm, signOut);

  web.get(LOGIN_PATH, guard(LIMITS.signInPage), offerSignIn);
  web.post(LOGIN_PATH, guard(LIMITS.signInForm), signIn);
  web.get(WELCOME_CURRENCY_PATH, guard(LIMITS.signInPage), sendCurrency);
  web.post(WELCOME_PATH, guard(LIMITS.signInForm), takeWelcome);
  web.get('/assets/:name', guard(LIMITS.page), sendAsset);
  web.get(`${FEED_PATH}:secret`, guard(LIMITS.feed), sendFeed);
  return [newRoutes().route('/', web)];
}
