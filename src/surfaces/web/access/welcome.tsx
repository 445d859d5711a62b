import type { MiddlewareHandler } from 'hono';
import { localeOf } from '../../../values/locale.js';
import type { Field } from '../../../ports/card.js';
import { inWordsOfForm } from '../../../commands/form-wording.js';
import { isLedgerEmpty, nameFirstMember } from '../../../commands/household/first-member.js';
import { addMember } from '../../../commands/household/member-add.js';
import { applySettings } from '../../../commands/household/settings.js';
import { checkInput } from '../../../commands/check-input.js';
import { homeCurrency, type Household } from '../../../ledger/household.js';
import { readLedger, writeLedger } from '../../../ledger/ledger.js';
import { isLoopback } from '../../../platform/http/loopback.js';
import { isRelayed } from '../../../platform/http/origin.js';
import { currencyOfLocale, currencyOfZone } from '../../../values/local-currency.js';
import { Refusal } from '../../../values/refusal.js';
import { isTimeZone } from '../../../values/time-zones.js';
import { forgedFormView, sendSignInHelp } from './admit.js';
import { FieldView } from '../parts/form.js';
import { WELCOME_PATH } from '../paths.js';
import { sendBareView, type View } from '../parts/view.js';
import { isOwnForm, readFields, setSessionCookie, startSession } from './session.js';
import type { PageContext, PageEnv, Site } from '../site.js';

type Answers = Record<'name' | 'currency' | 'timezone', string>;

const FIELDS: (Field & { name: keyof Answers })[] = [
  {
    name: 'name',
    label: 'Your name',
    type: 'text',
    required: true,
    hint: 'It signs the mail that you send to vendors',
  },
  { name: 'currency', label: 'Home currency', type: 'text', required: true, hint: 'A code such as EUR, GBP or USD' },
  { name: 'timezone', label: 'Time zone', type: 'text', required: true, hint: 'Such as Europe/Berlin' },
];

/** The household, while it is empty and this request comes straight from the machine that it is served to alone. */
async function unclaimedHousehold(c: PageContext): Promise<Household | null> {
  const { services } = c.var.site;
  const { host, publicUrl } = services.config;
  if (!isLoopback(host) || publicUrl !== null || isRelayed(c)) return null;
  const ledger = await readLedger(services);
  return (await isLedgerEmpty(ledger)) ? ledger.household : null;
}

function likelyCurrency({ req }: PageContext, household: Household): string {
  if (household.currencyFrom === 'household') return household.currency;
  const zone = req.query('zone') ?? '';
  const ofZone = isTimeZone(zone) ? currencyOfZone(zone) : null;
  return ofZone ?? currencyOfLocale(req.header('accept-language') ?? '') ?? homeCurrency(household) ?? '';
}

/** Browsers all over the world are left at `en-US`, so that one counts only beside the dollar. */
function likelyLocale({ req }: PageContext, { currency }: Answers): string | undefined {
  const locale = localeOf(req.header('accept-language') ?? '') ?? undefined;
  return /^en(?:-US)?$/.test(locale ?? '') && currency.toUpperCase() !== 'USD' ? undefined : locale;
}

function welcomeView(site: Site, answers: Answers, problem?: string): View {
  const body = (
    <form method="post" action={WELCOME_PATH} class="form" data-guessed={problem ? undefined : ''}>
      <input type="hidden" name="_token" value={site.welcomeToken} />
      <p>This ledger is empty. Say who you are, and this browser is signed in as its first admin.</p>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {FIELDS.map((field) => (
        <FieldView field={{ ...field, value: answers[field.name] }} />
      ))}
      <div class="buttons">
        <button class="button primary">Start</button>
      </div>
    </form>
  );
  return { title: 'Welcome to Renewals', body, status: problem ? 422 : 200 };
}

/** Null where there is no welcome to be had. */
export async function offerWelcome(c: PageContext): Promise<Response | null> {
  const household = await unclaimedHousehold(c);
  if (!household) return null;
  if (c.req.path !== '/') return c.redirect('/', 303);
  const guesses = { name: '', currency: likelyCurrency(c, household), timezone: household.timezone };
  return sendBareView(c, welcomeView(c.var.site, guesses));
}

export const welcomeFirst: MiddlewareHandler<PageEnv> = async (c, next) => (await offerWelcome(c)) ?? next();

/** For the welcome's script, which knows the browser's time zone but not what is paid with there. */
export async function sendCurrency(c: PageContext): Promise<Response> {
  const household = await unclaimedHousehold(c);
  return household ? c.text(`${likelyCurrency(c, household)}\n`) : c.notFound();
}

/** One transaction, so of two browsers at once only one gets a session, and the other changes nothing. */
async function claimLedger(site: Site, answers: Answers, locale: string | undefined): Promise<string | null> {
  const { name } = checkInput(addMember, { name: answers.name });
  const { currency, timezone } = answers;
  return writeLedger(site.services, async (writing) => {
    if (!(await isLedgerEmpty(writing))) return null;
    const member = await nameFirstMember(writing, name);
    await applySettings(writing, member, { currency, timezone, locale });
    return startSession(writing, member.id);
  });
}

export async function takeWelcome(c: PageContext): Promise<Response> {
  const tooLate = (): Response => sendSignInHelp(c, 'Sign in', 401);
  if (!(await unclaimedHousehold(c))) return tooLate();
  const sent = await readFields(c);
  if (!isOwnForm({ formToken: c.var.site.welcomeToken }, sent.get('_token')))
    return sendBareView(c, forgedFormView('/'));
  const typed = (name: keyof Answers): string => sent.get(name)?.trim() ?? '';
  const answers = { name: typed('name'), currency: typed('currency'), timezone: typed('timezone') };
  try {
    const session = await claimLedger(c.var.site, answers, likelyLocale(c, answers));
    if (!session) return tooLate();
    setSessionCookie(c, session);
    return c.redirect('/', 303);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return sendBareView(c, welcomeView(c.var.site, answers, inWordsOfForm(error.message, FIELDS).message));
  }
}
