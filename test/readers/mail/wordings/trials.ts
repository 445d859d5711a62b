import type { Wording } from '../letter.js';

/** Trials that are never called one, or that only count their days. */
export const trials: Record<string, Wording[]> = {
  en: [
    [
      'Hello',
      'Your first month is on us, until 10 March. From then it is $7.50/month.',
      'trial_ending 750 USD P1M 2027-03-10',
    ],
    ['Your evaluation', 'Your Business evaluation wraps up on February 14.', 'trial_ending - - - 2027-02-14'],
    ['Last day', 'Your free trial ends today.', 'trial_ending - - - 2027-02-10'],
    ['Choose a plan', 'Your trial ends in 2 days.\nSolo $6/month\nStudio $18/month', 'trial_ending - - P1M 2027-02-12'],
    ['We miss you', 'Get two months on us if you come back by 1 March. Then $7.50/month.', 'none'],
  ],
  de: [
    [
      'Schön, dass du da bist',
      'Der erste Monat ist geschenkt. Ab dem 10. März 2027 zahlst du 6,50 € pro Monat.',
      'trial_ending 650 EUR P1M 2027-03-10',
    ],
  ],
  fr: [['Bientôt la fin', 'Il vous reste 4 jours pour finir votre essai gratuit.', 'trial_ending - - - 2027-02-14']],
  es: [['Aviso', 'Faltan 4 días para el final de tu prueba gratuita.', 'trial_ending - - - 2027-02-14']],
  pt: [
    [
      'Aviso',
      'Restam 4 dias do seu período de avaliação, e você não precisa fazer nada.',
      'trial_ending - - - 2027-02-14',
    ],
  ],
  it: [['Promemoria', 'Mancano 4 giorni al termine del tuo periodo di prova.', 'trial_ending - - - 2027-02-14']],
  nl: [['Herinnering', 'Je hebt nog 4 dagen in je proefperiode.', 'trial_ending - - - 2027-02-14']],
  sv: [
    [
      'Hej',
      'Du läser gratis till den 24 februari. Därefter kostar det 89 kr/mån.',
      'trial_ending 8900 SEK P1M 2027-02-24',
    ],
  ],
  pl: [['Przypomnienie', 'Pozostały 4 dni Twojego okresu testowego.', 'trial_ending - - - 2027-02-14']],
  ja: [['お知らせ', '無料体験は残り 4 日です。', 'trial_ending - - - 2027-02-14']],
  ko: [
    [
      '안내',
      '무료 혜택이 2월 24일에 끝납니다. 이후 매월 5,500원이 결제됩니다.',
      'trial_ending 5500 KRW P1M 2027-02-24',
    ],
  ],
  zh: [['试用提醒', '您的免费试用还有 4 天。', 'trial_ending - - - 2027-02-14']],
};
