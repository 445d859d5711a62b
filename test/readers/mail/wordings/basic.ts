import type { Wording } from '../letter.js';

export const basic: Wording[] = [
  [
    'Připomínka',
    'Vaše předplatné se obnoví 3. března 2027 za 199 Kč měsíčně.',
    'renewal_notice 19900 CZK P1M 2027-03-03',
  ],
  [
    'Påmindelse',
    'Dit abonnement bliver fornyet den 3. marts til 79 kr. pr. måned.',
    'renewal_notice 7900 DKK P1M 2027-03-03',
  ],
  [
    'Påminnelse',
    'Hei! Abonnementet ditt blir fornyet 3. mars, og beløpet er 99 kr per måned.',
    'renewal_notice 9900 NOK P1M 2027-03-03',
  ],
  [
    'Muistutus',
    'Hei! Tilauksesi uusitaan 3. maaliskuuta 2027, ja hinta on 9,99 € kuukaudessa.',
    'renewal_notice 999 EUR P1M 2027-03-03',
  ],
  [
    'Emlékeztető',
    'Az előfizetés 2027. március 3. napján megújul, a díja havi 1 990 Ft.',
    'renewal_notice 199000 HUF P1M 2027-03-03',
  ],
  [
    'Memento',
    'Abonamentul tău va fi reînnoit pe 3 martie 2027 pentru 29,99 lei pe lună.',
    'renewal_notice 2999 RON P1M 2027-03-03',
  ],
  [
    'Hatırlatma',
    'Aboneliğiniz 3 Mart 2027 tarihinde aylık ₺59,99 ile yenilenecek.',
    'renewal_notice 5999 TRY P1M 2027-03-03',
  ],
  [
    'Pengingat',
    'Langganan Anda akan diperpanjang pada 3 Maret 2027 seharga Rp 49.000 per bulan.',
    'renewal_notice 4900000 IDR P1M 2027-03-03',
  ],
  [
    'Напоминание',
    'Ваша подписка будет продлена 3 марта 2027 года. Мы спишем 299 ₽ в месяц.',
    'renewal_notice 29900 RUB P1M 2027-03-03',
  ],
  [
    'Нагадування',
    'Вашу підписку буде поновлено 3 березня 2027 року. Ціна: 149 грн на місяць.',
    'renewal_notice 14900 UAH P1M 2027-03-03',
  ],
];
