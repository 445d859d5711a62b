import type { Wording } from '../letter.js';

export const enOthers: Wording[] = [
  [
    'Your receipt',
    'Total: $7.00/month\nThe next payment is automatically charged on 10 Mar 2027',
    'receipt 700 USD P1M 2027-03-10',
  ],
  ['Your receipt', 'We received $7.00 for your monthly plan.\nPayment date: 13 Feb 2027', 'receipt 700 USD P1M -'],
  ['Your hosting invoice', 'Total due: $31.20\nDue date: Feb/24/2027', 'bill 3120 USD - 2027-02-24'],
  [
    'Membership renewal receipt',
    'Thank you for staying with us again. Here is what we took from you: Ferry Pass. 3 months $21.00 and nothing else besides. Total $21.00.',
    'receipt 2100 USD P3M -',
  ],
  ['Invoice 0042', 'Team plan\t$40.00\nJan 9, 2027 Feb 9, 2027\nAmount due\t$40.00', 'bill 4000 USD P1M -'],
  ['Your receipt', 'Domain registration, fern.example\t1 year\t$11.00\nTotal paid\t$11.00', 'receipt 1100 USD P1Y -'],
  [
    'Your receipt',
    'Plus plan (monthly)\t$10.00\nSubtotal\t$10.00\nSales tax\t$0.83\nTotal\t$10.83\nRenews March 10, 2027',
    'receipt 1083 USD P1M 2027-03-10',
  ],
  [
    'Thanks for your payment',
    'We charged £72 to your card for another year of your membership.',
    'receipt 7200 GBP P1Y -',
  ],
  ['Receipt 2041', 'Feb 10 – May 10, 2027\nStudio\t€27.00\nAmount paid\t€27.00', 'receipt 2700 EUR P3M 2027-05-10'],
  [
    'Your gas bill is ready',
    'Previous balance\t$80.10\nPayment received\t-$80.10\nTotal amount due\t$96.20\nDue date\tMarch 2, 2027',
    'bill 9620 USD - 2027-03-02',
  ],
  ['Your water bill', 'Amount due\tDue date\n$41.20\t03/01/2027', 'bill 4120 USD - 2027-03-01'],
  ['Your bill is ready', 'Your balance is $12.40 in credit, so there is nothing to pay.', 'bill 0 USD - -'],
  [
    'Renewal reminder',
    'Your subscription renews in 15 days for $4 a month, billed annually at $48.',
    'renewal_notice 4800 USD P1Y 2027-02-25',
  ],
  [
    'Renewal reminder',
    'Your subscription renews on 3 March at $5/month, billed yearly.',
    'renewal_notice 6000 USD P1Y 2027-03-03',
  ],
  [
    'Upcoming payment',
    'Your membership is £9 every 4 weeks. We will collect it on 20 February. Switch to yearly for £90 a year.',
    'renewal_notice 900 GBP P4W 2027-02-20',
  ],
  [
    'We could not take your payment',
    'Your card was declined for $15.00. If it fails again, your subscription will be cancelled. We will try again on February 13.',
    'payment_failed 1500 USD - 2027-02-13',
  ],
  [
    'Sorry to see you go',
    'Your subscription has been cancelled. You have access until 9 March. Resubscribe for $9/month.',
    'cancellation - - - -',
  ],
  ['Your trial has been cancelled', 'You will not be charged.', 'cancellation - - - -'],
  ['Your refund', 'We have refunded $48.00 for your yearly subscription.', 'refund 4800 USD P1Y -'],
  [
    'Your receipt',
    'Your trial has ended and we charged $12.00 for your monthly plan.\nTotal: $12.00',
    'receipt 1200 USD P1M -',
  ],
  [
    'Your receipt',
    'Total $9.00 for your monthly plan. If a payment fails we will write to you. You can cancel your subscription at any time.',
    'receipt 900 USD P1M -',
  ],
  ['Your order has shipped', 'Desk lamp\t$34.00\nTotal\t$34.00\nTracking number 0042', 'none'],
  ['Your receipt', 'Monthly Planner 2027\t$14.00\nTotal\t$14.00\nManage your subscriptions', 'none'],
  [
    'Half price for a year',
    'Subscribe now for just $2 a month, then $4. Your subscription renews automatically. Offer ends 1 March.',
    'none',
  ],
  ['Start your free trial', 'Try Plus free for 30 days, then $9.99/month.', 'none'],
  ['Please confirm your subscription', 'You asked to join our newsletter.', 'none'],
  ['You have been unsubscribed', 'Your subscription to our mailing list has been cancelled.', 'none'],
  ['You have a new subscriber', 'Robin now pays you $5 a month. Their subscription renews on 10 March.', 'none'],
  ['Your tickets', 'Two seats, 14 March 2027\nTotal paid: £58.00', 'none'],
  ['Thank you', 'We received your one-time donation of $25.00.', 'none'],
  ['Your password expires soon', 'Your password will expire in 5 days.', 'none'],
];
