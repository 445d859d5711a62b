import type { Wording } from '../letter.js';

/** Accounts that run out, and endings that the reader asked for. */
export const endings: Record<string, Wording[]> = {
  en: [
    [
      'Subscription cancellation warning',
      'You have an unpaid invoice. If it stays so, your subscription will be cancelled.',
      'payment_failed - - - -',
    ],
    [
      'Your domain',
      'Your domain expires on 2 March 2027. If you miss that, it can be renewed at a fee on 9 April 2027.',
      'renewal_notice - - - 2027-03-02',
    ],
    [
      'Renewal reminder 2027-02-10',
      'These domains are due to expire.\nName, Expiry Date\nfern.example, 2027-03-12',
      'renewal_notice - - - 2027-03-12',
    ],
    ['Goodbye', 'As you asked, your membership will end on 28 February.', 'cancellation - - - -'],
    [
      'Last warning',
      'Your subscription will be cancelled on 20 February unless you replace your card. We tried to collect $8.00.',
      'payment_failed 800 USD - -',
    ],
    [
      'We could not bill you',
      'We were unable to collect your last payment of $8.00 for your subscription.',
      'payment_failed 800 USD - -',
    ],
    ['Refund issued', 'Your subscription has been refunded.', 'refund - - - -'],
    ['Subscription cancelled', 'You will get no more notifications for this discussion.', 'none'],
  ],
  de: [['Bestätigung', 'Ihr Abo endet wunschgemäß am 28.02.2027.', 'cancellation - - - -']],
  fr: [['Confirmation', 'À votre demande, votre abonnement prendra fin le 28 février.', 'cancellation - - - -']],
  es: [['Aviso', 'Tu cuenta vencerá en 5 días.', 'renewal_notice - - - 2027-02-15']],
  pt: [['Aviso', 'A sua conta vai expirar em 5 dias, e você perde o acesso.', 'renewal_notice - - - 2027-02-15']],
  it: [['Avviso', 'Il tuo account scadrà tra 5 giorni.', 'renewal_notice - - - 2027-02-15']],
  nl: [['Let op', 'Je account verloopt over 5 dagen.', 'renewal_notice - - - 2027-02-15']],
  pl: [['Uwaga', 'Twoje konto wygaśnie za 5 dni.', 'renewal_notice - - - 2027-02-15']],
  ko: [['안내', '구독이 해지됐어요.', 'cancellation - - - -']],
  sk: [['Platba sa nepodarila', 'Platba 6,50 € za vaše predplatné bola zamietnutá.', 'payment_failed 650 EUR - -']],
  vi: [
    [
      'Thông báo gia hạn',
      'Gói thuê bao của bạn sẽ được gia hạn vào ngày 20/02/2027 với giá 49.000 ₫/tháng.',
      'renewal_notice 49000 VND P1M 2027-02-20',
    ],
  ],
};
