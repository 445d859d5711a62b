import type { Field } from '../../ports/card.js';
import { inWordsOfForm } from '../../commands/form-wording.js';
import { isLedgerEmpty, nameFirstMember } from '../../commands/household/first-member.js';
import { addMember } from '../../commands/household/member-add.js';
import { applySettings } from '../../commands/household/settings.js';
import { checkInput } from '../../commands/run-command.js';
import { homeCurrency, type Household } from '../../ledger/household.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { isLoopback } from '../../platform/http/loopback.js';
import { isRelayed } from '../../platform/http/relayed.js';
import { currencyOfLocale, currencyOfZone } from '../../values/local-currency.js';
import { Refusal } from '../../values/refusal.js';
import { isTimeZone } from '../../values/time-zones.js';
import { forgedFormView, readFields, signInHelp } from './admit.js';
import type { Exchange } from './exchange.js';
import { FieldView } from './parts/form.js';
import { WELCOME_PATH } from './paths.js';
import { redirect, sendText } from './respond.js';
import { sendBareView, type View } from './send-view.js';
import { isOwnForm, setSessionCookie, startSession } from './session.js';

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
async function unclaimedHousehold({ site, request }: Exchange): Promise<Household | null> {
  const { host, publicUrl } = site.services.config;
  if (!isLoopback(host) || publicUrl !== null || isRelayed(request)) return null;
  const ledger = await readLedger(site.services);
  return (await isLedgerEmpty(ledger)) ? ledger.household : null;
}

function likelyCurrency({ request, url }: Exchange, household: Household): string {
  if (household.currencyFrom === 'household') return household.currency;
  const zone = url.searchParams.get('zone') ?? '';
  const ofZone = isTimeZone(zone) ? currencyOfZone(zone) : null;
  return ofZone ?? currencyOfLocale(request.headers['accept-language'] ?? '') ?? homeCurrency(household) ?? '';
}

function welcomeView({ site }: Exchange, answers: Answers, problem?: string): View {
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

/** False where there is no welcome to be had. */
export async function offerWelcome(exchange: Exchange): Promise<boolean> {
  const household = await unclaimedHousehold(exchange);
  if (!household) return false;
  const guesses = { name: '', currency: likelyCurrency(exchange, household), timezone: household.timezone };
  if (exchange.url.pathname === '/') sendBareView(exchange, welcomeView(exchange, guesses));
  else redirect(exchange.response, '/');
  return true;
}

/** For the welcome's script, which knows the browser's time zone but not what is paid with there. */
export async function sendCurrency(exchange: Exchange): Promise<void> {
  const household = await unclaimedHousehold(exchange);
  if (!household) return sendText(exchange.response, 404, 'There is nothing at this address.');
  sendText(exchange.response, 200, likelyCurrency(exchange, household));
}

/** One transaction, so of two browsers at once only one gets a session, and the other changes nothing. */
async function claimLedger({ site }: Exchange, answers: Answers): Promise<string | null> {
  const { name } = checkInput(addMember, { name: answers.name });
  const { currency, timezone } = answers;
  return writeLedger(site.services, async (writing) => {
    if (!(await isLedgerEmpty(writing))) return null;
    const member = await nameFirstMember(writing, name);
    await applySettings(writing, member, { currency, timezone });
    return startSession(writing, member.id);
  });
}

export async function takeWelcome(exchange: Exchange): Promise<void> {
  const tooLate = (): void => sendBareView(exchange, signInHelp(exchange, 'Sign in', 401));
  if (!(await unclaimedHousehold(exchange))) return tooLate();
  const sent = await readFields(exchange);
  if (!isOwnForm({ formToken: exchange.site.welcomeToken }, sent.get('_token')))
    return sendBareView(exchange, forgedFormView('/'));
  const typed = (name: keyof Answers): string => sent.get(name)?.trim() ?? '';
  const answers = { name: typed('name'), currency: typed('currency'), timezone: typed('timezone') };
  try {
    const session = await claimLedger(exchange, answers);
    if (!session) return tooLate();
    setSessionCookie(exchange, session);
    redirect(exchange.response, '/');
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    sendBareView(exchange, welcomeView(exchange, answers, inWordsOfForm(error.message, FIELDS).message));
  }
}
