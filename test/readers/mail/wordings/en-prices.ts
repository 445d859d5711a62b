import type { Wording } from '../letter.js';

export const enPrices: Wording[] = [
  [
    'A change to your price',
    'From 1 March your plan costs £8.50 a month, up from £7.00.',
    'price_change 850 GBP P1M 2027-03-01',
  ],
  [
    'Good news about your plan',
    'We are lowering the price of your plan from $12 to $10 per month on March 5.',
    'price_change 1000 USD P1M 2027-03-05',
  ],
  [
    'Your membership',
    'Our costs have risen, so your yearly fee will rise by €6 to €66 when it renews on 2 April 2027.',
    'price_change 6600 EUR P1Y 2027-04-02',
  ],
  [
    'New rates for 2027',
    'Your plan\tToday\tFrom 1 April\nCurrent price: $40.00/month\nNew price: $44.00/month',
    'price_change 4400 USD P1M 2027-04-01',
  ],
  [
    'Pricing update',
    'Your subscription is moving to $99/year (previously $79/year). This takes effect on 03/15/2027.',
    'price_change 9900 USD P1Y 2027-03-15',
  ],
  [
    'About your subscription',
    'You pay $6.99 a month today. Starting March 10, 2027, the price will be $7.99 a month.',
    'price_change 799 USD P1M 2027-03-10',
  ],
  [
    'Your rent is changing',
    'Your rent will increase to £1,150 per calendar month from 1 May 2027.',
    'price_change 115000 GBP P1M 2027-05-01',
  ],
  [
    'Your offer is ending',
    'Your promotional price of $3/month ends soon. From March 1, 2027 you will pay the regular price of $9/month.',
    'price_change 900 USD P1M 2027-03-01',
  ],
  [
    "We're raising prices",
    'For the first time in five years we are raising our prices. Your Studio plan becomes $15 per month on March 20.',
    'price_change 1500 USD P1M 2027-03-20',
  ],
  [
    'Price change',
    'The price of your plan will increase next month. See your account for details.',
    'price_change - - - -',
  ],
  [
    'Your plan gets more storage',
    'Your monthly price will change to CA$13.99 plus tax, effective with your March 8, 2027 bill.',
    'price_change 1399 CAD P1M 2027-03-08',
  ],
  [
    'An update on your dues',
    'Monthly dues are going up from $35.00 to $38.00, beginning 1 March.',
    'price_change 3800 USD P1M 2027-03-01',
  ],
  [
    'Your trial ends in 3 days',
    'After that we will charge $12.99 a month to your card.',
    'trial_ending 1299 USD P1M 2027-02-13',
  ],
  ['Welcome', 'Free until 15 March, then 12.99 USD a month.', 'trial_ending 1299 USD P1M 2027-03-15'],
  [
    'Your 14-day trial has started',
    'Enjoy! Afterwards the Team plan is €96 per year.',
    'trial_ending 9600 EUR P1Y 2027-02-24',
  ],
  [
    'Last day tomorrow',
    'Your free trial ends tomorrow. You will then be billed £4.99 weekly.',
    'trial_ending 499 GBP P1W 2027-02-11',
  ],
  [
    'Trial reminder',
    'Trial ends: Feb 17, 2027\nDue today: $0.00\nPrice after trial: $59.99/year',
    'trial_ending 5999 USD P1Y 2027-02-17',
  ],
  [
    'Still enjoying it?',
    'There are 5 days left in your trial. Unless you cancel, your subscription starts at $8/mo.',
    'trial_ending 800 USD P1M 2027-02-15',
  ],
  [
    'Your free month is nearly over',
    'Your first payment of $10.99 will be taken on February 14.',
    'trial_ending 1099 USD - 2027-02-14',
  ],
  [
    'Your trial converts soon',
    'On 12 Feb your trial becomes a paid Plus subscription at A$14 per month.',
    'trial_ending 1400 AUD P1M 2027-02-12',
  ],
];
