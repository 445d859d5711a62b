import type { Wording } from '../letter.js';

/** Mail that never says whether it recurs. */
export const circumstances: Record<string, Wording[]> = {
  en: [
    [
      'A price adjustment',
      'Power is dearer: from $0.10/kWh to $0.30/kWh. We will raise our prices by 6%, effective April 1, 2027.',
      'price_change - - - 2027-04-01',
    ],
    [
      'Your account',
      'Your current $8.00 a month membership is being replaced. Your price will be $11.00 a month.',
      'price_change 1100 USD P1M -',
    ],
    [
      'Your receipt',
      'You pay $1.00 for 2 months, then $9.00/month starting on 10 April 2027.\nTotal: $1.00',
      'receipt 100 USD P1M 2027-04-10',
    ],
    [
      'Invoice 31',
      'Boards 2027-02-10 - 2027-03-10 €6.00\nFiles 2027-02-10 - 2027-03-10 €4.00\n€10.00\nThis is payable 14 days after receipt.',
      'bill 1000 EUR P1M -',
    ],
    ['Your receipt', 'Team × 4 seats\t$48.00\nTotal\t$48.00\nWe charged the card on file.', 'receipt 4800 USD - -'],
    ['Invoice 88 for January 2027', 'Amount: $31.00\nDue date: 24 February', 'bill 3100 USD P1M 2027-02-24'],
    [
      'Payment received',
      'Your payment of $24.00 for your Larkfield account went through. It is paid up to 10 February 2028.',
      'receipt 2400 USD P1Y 2028-02-10',
    ],
    [
      'Upcoming payment',
      "We'll withdraw $61.00 from account 0042 on 02/17/2027.",
      'renewal_notice 6100 USD - 2027-02-17',
    ],
    [
      'Your receipt',
      'Plus subscription\nFebruary 10, 2027 08:15 UTC - March 10, 2027 08:15 UTC\nTotal $9.00',
      'receipt 900 USD P1M 2027-03-10',
    ],
    [
      'Your invoice',
      'Item\tStart\tEnd\tPrice\nStudio plan\tFeb 10, 2027\tMar 10, 2027\t$9.00',
      'bill 900 USD P1M 2027-03-10',
    ],
    ['Your invoice', 'Monthly fee USD 30.00\nMonthly storage USD 4.00\nTotal: 34.00', 'bill 3400 USD P1M -'],
    [
      'Your subscription order is confirmed',
      'Your subscription order of $21.00 was charged.\nShipping address\n1 Sample Road\nShipping method\nStandard',
      'receipt 2100 USD - -',
    ],
    ['Your receipt', 'Plan: Complete\nTotal: $80.00\nThis is a one-time payment with no renewals.', 'none'],
    ['Invoice 17', 'Hedge trimming, labour\t$90.00\nTotal due\t$90.00\nLate payments bear 2% per month.', 'none'],
    ['Payment declined', 'We could not take payment for what is in your basket.', 'none'],
    ['Thank you for your donation', 'We received $30.00. If you ever want to make it recurring, write to us.', 'none'],
    ['Your receipt', 'Kettle\t$60.00\nTotal\t$60.00\nOr pay $10.00/month with our card.', 'none'],
  ],
  de: [
    [
      'Ihre Rechnung für Januar 2027',
      'Grundgebühr20,00 €\nRechnungsbetrag24,50 €(davon USt. 3,91 €)',
      'bill 2450 EUR P1M -',
    ],
    [
      'Rechnung 5 für Januar 2027',
      'Rechnungsbetrag 31,00 €, zahlbar bis 24.02.2027. Sie finden sie auch im Kundenportal.',
      'bill 3100 EUR P1M 2027-02-24',
    ],
    ['Rechnung 6', 'Reparatur und Anfahrt: 140,00 €. Sie finden die Rechnung auch im Kundenportal.', 'none'],
  ],
};
