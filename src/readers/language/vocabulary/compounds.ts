import type { Vocabulary } from '../concepts.js';

/**
 * Phrases that every language has, since they only put its own words side by side, in either order. They catch the
 * wordings that no list foresaw: any word for a payment beside any word for trouble is a failed payment.
 */
export const COMPOUNDS: Vocabulary['phrases'] = {
  oneOff: `<once>`,
  failed: `<trouble> ~ <charging>, <charging> ~ <trouble>`,
  trial: `<trialWord> ~ (@|<daysAhead>|<tomorrow>|<expiring>), (<daysAhead>|<expiring>) ~ <trialWord>`,
  ending: `(<subscription>|<yourAccount>) ~ <expiring>`,
  cancelled: `<asRequested> ~ <subscription> ~ (<expiring>|<runsOut>), <subscription> ~ (<expiring>|<runsOut>) ~ <asRequested>`,
  aside: `$ ?(/|<per> )?(kwh|mwh|therm|m3|gb|tb|sms|min(ut*)?), $ (<per> (<month>|<year>) )?<difference>`,
  endsOn: `<expiring>`,
  recurring: `<yourAccount> ~ <expiring> ~ (@|<daysAhead>)`,
};
