import type { Wording } from '../letter.js';

export const pt: Wording[] = [
  [
    'Seu recibo',
    'Recebemos o seu pagamento de R$ 29,90 da assinatura mensal. Próxima cobrança: 10/03/2027',
    'receipt 2990 BRL P1M 2027-03-10',
  ],
  ['Sua conta de luz chegou', 'Total a pagar: R$ 1.084,20\nVencimento: 01/03/2027', 'bill 108420 BRL - 2027-03-01'],
  ['Lembrete', 'A sua subscrição anual será renovada a 3 de março por 59 €.', 'renewal_notice 5900 EUR P1Y 2027-03-03'],
  [
    'Reajuste do seu plano',
    'A partir de 1º de abril, o valor passará de R$ 39,90 para R$ 44,90 por mês.',
    'price_change 4490 BRL P1M 2027-04-01',
  ],
  [
    'Sua assinatura',
    'O novo preço será de R$ 21,90/mês a partir de 5 de março de 2027.',
    'price_change 2190 BRL P1M 2027-03-05',
  ],
  [
    'Seu teste grátis está acabando',
    'Seu teste termina em 3 dias. Depois, cobraremos R$ 19,90 por mês.',
    'trial_ending 1990 BRL P1M 2027-02-13',
  ],
  [
    'Aviso',
    'O seu período experimental termina a 17 de fevereiro. Depois paga 49 € por ano.',
    'trial_ending 4900 EUR P1Y 2027-02-17',
  ],
  ['Pagamento recusado', 'Não conseguimos cobrar R$ 29,90 no seu cartão.', 'payment_failed 2990 BRL - -'],
  ['Assinatura cancelada', 'Sua assinatura foi cancelada.', 'cancellation - - - -'],
  ['Seu pedido foi enviado', 'Total com frete: R$ 149,90. Pagamento aprovado.', 'none'],
];
