import { describe, expect, it } from 'vitest';
import { payeeKind } from '../../src/bills/payees/payee-kind.js';

describe('a line', () => {
  it.each([
    'Priya Raman Salary',
    'BACS T OKONKWO WAGES MARCH',
    'ACH PAYROLL Lena Voss',
    'Dauerauftrag Jonas Albrecht Lohn/Gehalt 03/2026',
    'VIR SEPA Claude Marchand SALAIRE MARS',
    'TRANSFERENCIA NÓMINA Irene Soler',
    'Bonifico Marta Greco stipendio',
    'Salaris maart F. de Wit',
    'Elin Dahl Lön',
    '振込 給与 ヤマダ タロウ',
  ])('that pays wages is no spending: %s', (line) => {
    expect(payeeKind(line)).toBe('not_spending');
  });

  it.each([
    'LARCH PAYROLL SERVICES LTD',
    'WAGEWISE SOFTWARE',
    'Fernpay payroll fee',
    'Lohnsteuerhilfe Bodensee Beitrag',
    'HARBOUR STORAGE LON',
    'Incasso Van Loon Tuinen',
  ])('that only sounds like it may be a bill: %s', (line) => {
    expect(payeeKind(line)).not.toBe('not_spending');
  });
});
