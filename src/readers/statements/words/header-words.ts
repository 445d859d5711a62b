import { exactly, terms } from './terms.js';

// What banks call their columns. A name counts only together with the column's content.

export const DATE = terms(`date, dates, dt, posted, posting, booked, created, completed, timestamp, time, day, when,
  *datum*, *dato, *dag, *dagen, buchungstag, buchung, wertstellung, valuta, eingangstag, tag, verbucht, gebucht, bokfort, bokford, fecha*, data,
  datas, dia, f valor, f operacion, *päivä, pvm, kuupäev, dagsetning, dags, *tarih*, dátum, *nap, kelt, tanggal, tgl,
  tarikh, ngày, дата, датум, ημερομηνία, ημ νία, תאריך, تاريخ, วันที่, 日, 时间, 時間, 일자, 일시, 날짜, 거래일, 이용일`);

export const ENGLISH_DATE = terms('date, time, timestamp, day');

/** The day of the purchase or the booking is better than the day from which interest counts. */
export const VALUE_DATE = terms(`value, valeur, valor, valuta*, wert*, rente*, interest, arvo*, effective, available,
  érték*, waluty, валютирования, ערך`);

/** Dates that are about the statement or the contract, not the row. */
export const OTHER_DATE =
  terms(`statement, due, period, from, to, export*, download*, generated, print*, expir*, updated, modified, import*,
  abrechnung*, auszug*, fällig*, mandat*, échéance, vencim*, balancete, uitgavenstaat, 支払日, 引落`);

export const POSTING_DATE =
  terms(`post, posted, posting, booked, booking, completed, cleared, clearing, settled, processed, buchung*,
  reskontra*,
  bokf*, bogf*, boek*, comptab*, contab*, księgowania, zaúčtování, kirjaus*`);

export const AMOUNT =
  terms(`amount*, amt, sum, value, total, net, gross, *betrag*, umsatz, wert, netto, brutto, *bedrag*,
  montant*, somme, valeur, importe*, monto, cantidad, valor, montante, quantia, importo, ammontare, import, *belopp*, *beløb*,
  *beløp*, määrä, *summa, suma, upphæð, kwota, částka, čiastka, objem, obrat, *összeg*, tutar*, miktar, iznos, znesek, jumlah,
  nominal, mutasi, số tiền, сумма, сума, износ, ποσό, סכום, مبلغ, المبلغ, จำนวนเงิน, 金額, 金额, 发生额, 금액`);

export const DEBIT =
  terms(`debit*, dr, withdraw*, out, output, outflow*, outgoing*, ausgehend*, spent, spend*, expense*, purchases, soll,
  *belastung*, ausgang*, ausgänge, ausgabe*, lastschrift*, abgang, auszahlung*, af, uit, debet*, sortie*, dépense*, retrait*,
  cargo*, debe, retiro*, gasto*, egreso*, giros, saída*, addebit*, uscit*, dare, ut, uttag*, uttak, hævet, hævning,
  obciążeni*, wypłat*, wydatki, výdaj*, výdaje, terhelés*, borç, keluar, ghi nợ, расход*, разход*, списани*, дебет*, витрати, χρέωση,
  חובה, مدين, ถอน, 出金, 出入金, 利用金額, 利用額, 이용금액, 引出, 引き出し, 支払, 払戻, 支出, 借方, 提款, 提出, 출금, 찾으신`);

export const CREDIT =
  terms(`credit*, cr, deposit*, paid in, money in, amount in$, cash in, input, inflow*, incoming*, eingehend*, received,
  receipts, income, lodge*, haben, *gutschrift*, eingang, eingänge, einnahme*, zugang, einzahlung*, bij, kredit*, entrée*,
  recette*, dépôt*, abono*, haber, ingreso*, entrada*, accredit*, entrat*, avere, inn, innskudd, insättning*, indsat, uznani*,
  wpłat*, wpływ*, příj*, jóváírás*, alacak, masuk, ghi có, приход*, поступлени*, зачислени*, кредит*, надходження, πίστωση,
  זכות, دائن, ฝาก, 入金, 入出金, 預入, 預り, 預かり, 預け入れ, 收入, 存入, 贷方, 存款, 입금, 맡기신, ^in$`);

/** Money out beside deposits, and money in beside charges. */
export const PAYMENT = exactly('payment, payments, payment amount, paid, pagos, pago');

export const CHARGE = exactly('charge, charges, charge amount, charged');

export const BALANCE =
  terms(`balance*, bal, running, after trans*, na mutatie, po transakcji, po operacji, nach buchung, ^available(?: amount| funds)?$, *saldo*, *kontostand*, guthaben$, bestand, solde, sold, disponible, disponibelt,
  behållning, *zůstatek, zostatok, *egyenleg*, bakiye*, stanje, likutis, atlikums, jääk, staða, baki, số dư, остаток, баланс,
  залишок, салдо, υπόλοιπο, יתרה, היתרה, رصيد, الرصيد, คงเหลือ, 残高, 余额, 餘額, 結餘, 잔액, 잔고`);

export const FEE =
  terms(`fee, fees, commission*, *gebühr*, *entgelt*, kosten, frais, comision*, comissão, tarifa, avgift*,
  gebyr*, opłata, prowizja, poplat*, комисси*, комісі*, 手数料, 手续费, 수수료`);

/** The amount or currency before conversion. */
export const FOREIGN =
  terms(`foreign, ^currency amount, valutabel*, i valuta, utl, montant (?:en )?devise, orig*, local, exchange*, fx, target, instructed, fremd*, *ursprung*, ursprüng*,
  vreemde, oorspronkelijk*, étrang*, extranjer*, estrangeir*, estera, utländsk*, oryginaln*, původní, 現地, 外貨, 海外, 原币, 해외`);

/** The amount or currency in which the account was charged. */
export const SETTLED =
  terms(`net, netto, billing, billed, settle*, account, converted, home, charged, abrechnung*, konto*,
  rachunku, účtu, счета, платежа, рахунку, картки, חיוב, 入账, 請求`);

/** Numbers that are not the row's money, whatever else their name says. */
export const NOT_MONEY =
  terms(`rate, tax, vat, gst, points, rewards, cashback, limit, quantity, qty, shares, units, count,
  percent*, discount, shipping, tip, rounding, *kurs*, koers, taux, tasa, cambio, курс, mwst, btw, tva, iva, кэшбэк, кешбэк,
  бонус*, округлени*, レート, 回数, 繰越`);

export const QUANTITY = terms('quantity, qty, shares, units');

export const IDENTIFIER =
  terms(`id, no, nr, num, number, ref, reference, code, card, account, cheque, check, serial, type,
  indicator, *nummer*, *numero*, numer, konto, iban, blz, číslo, symbol, номер, код, 番号, 号, 번호`);

export const CURRENCY =
  terms(`currenc*, ccy, cur, curr, *währung*, *waehrung*, whrg, wkz, *valuta*, munt*, devise*, monnaie,
  moneda, moeda, divisa, valuutta, valiuta, waluta, měna, mena, *deviza*, pénznem, döviz, para birimi, mata uang, валюта,
  νόμισμα, מטבע, 通貨, 币种, 幣別, 货币, 통화`);

export const STATUS =
  terms(`status*, state, *stand, info, statut, état, estado, situação, stato, tila, stav, állapot, durum,
  impact, auswirkung, contabilizzazione, статус, состояние, 状态, 状態, 狀態, 상태`);

export const PENDING_FLAG = exactly('pending, is pending');

export const POSTED_FLAG = exactly('posted, is posted, booked, is booked, settled, is settled');

export const DECLINE_REASON = terms('decline reason, declined reason, failure reason');

export const TYPE =
  terms(`type, kind, code, method, *typ, *art, buchungstext, vorgang, mutatiesoort, soort, tipo, *laji,
  *tyyppi, rodzaj, *típus*, тип, вид, 区分, 種別, 类型, 구분`);

export const DIRECTION =
  terms(`direction, sign, indicator, ind, flag, dc, cd, drcr, crdr, d c, c d, d k, s h, sens, signo,
  segno, natureza, πρόσημο, *kennzeichen, in out, 收 支, 收支, 借贷, 入出`);

export const PAYEE =
  terms(`payee*, merchant*, counterparty*, counter party, counterpart*, beneficiar*, recipient*, receiver,
  vendor, partner*, other party, name, to, *empfänger*, *empfaenger*, begünstigte*, beguenstigte*, *händler*, gegenpartei,
  gegenkonto name, naam, tegenpartij, tegenrekeninghouder, begunstigde, handelaar, bénéficiaire, commerçant, tiers, contrepartie, nom, comercio,
  establecimiento, estabelecimento, nombre, nome, favorecido, esercente, controparte, *mottagare*, mottaker*, modtager*, namn, navn,
  saaja*, odbiorc*, kontrahent*, nazwa, název*, příjemce, protistran*, gavėjas, saņēmējs, alıcı, получател*, контрагент*,
  бенефициент, בית העסק, בית עסק, 利用店, 利用先, 取引先, 店名, 交易对方, 对手信息, 交易场所, 商户, 对方户名, 가맹점, 받는분`);

/** Beside a column that says this, a bare "Name" is the account holder's. */
export const COUNTERPARTY = terms('counterparty, counter party, tegenpartij, contrepartie, gegenpartei');

export const PAYER =
  terms(`payer*, sender, remitter, from, source name, *pflichtige*, auftraggeber*, absender, ordenante, avsändare, avsender,
  afsender, maksaja*, nadawca, плательщик*`);

export const DESCRIPTION =
  terms(`desc*, detail*, narrat*, particulars, title, item, ^action$, *beschreibung*, *verwendungszweck*, vwz*, text,
  *tekst*, umsatztext, *omschrijving*, beschrijving, libellé*, intitulé, opération, nature, concepto, movimiento, detalle*,
  glosa, histórico, lançamento*, causale, operazione, dettagli*, beskriv*, rubrik, specifikation, transaktion, transaction remarks, forklaring,
  selitys, selgitus, skýring, opis*, tytuł*, popis, leírás, açıklama, detalii, paskirtis, keterangan, uraian, mô tả, nội dung,
  diễn giải, описание, назначение, опис, деталі, призначення, основание, περιγραφή, αιτιολογία, תיאור, פרטים, الوصف, البيان,
  รายการ, 摘要, 内容, 商品, 说明, 說明, 적요, 내용, ^transactions?$`);

export const MEMO =
  terms(`memo, message, reference, referens, purpose, information, communication*, mitteilung*, zahlungsreferenz, *mededeling*, toelichting, meddelande, melding, viesti,
  zpráva*, közlemény`);

/** What members type themselves. It changes between exports, so it describes a row only where nothing else does. */
export const NOTE =
  terms(`note*, remark*, comment*, notiz*, bemerkung*, observa*, poznámka, комментарий, 備考, メモ, 备注,
  備註, 메모`);

/** Text columns that are about the member, the bank or the bookkeeping, not the payee. */
export const NOT_DESCRIPTION =
  terms(`id, no, nr, number, code, iban, bic, swift, account, bank, card, holder, cardholder,
  member, user, owner, wallet, employee, categor*, subcategor*, class, branche, rate, area, location, place, address, city, state, country, zip, email, phone, product, file, url,
  currency, extended, *nummer*, *inhaber*, konto*, *kategor*, kaarthouder, rekeninghouder, houder, adres*, rekening*, compte, cuenta, titular, numer,
  rachun*, účtu, banky, счет*, банк*, 方法, 方式, 单号, 番号`);

export const OWN_ACCOUNT =
  exactly(`account, account number, account no, account name, account id, account nr, acct, acct no,
  bank account, own account, iban, iban bban, iban auftragskonto, auftragskonto, auftraggeberkonto, konto, kontonummer, kontonr, rekening,
  rekeningnummer, compte, numéro de compte, cuenta, número de cuenta, conta, conto, tilinumero, číslo účtu, számlaszám,
  номер счета, 口座番号, 账号, 계좌번호`);

export const MINOR_UNITS = terms('cents, pence, minor');

export function isMoneyName(name: string): boolean {
  return [AMOUNT, DEBIT, CREDIT, PAYMENT, CHARGE].some((words) => words.test(name));
}

export function isKnownName(name: string): boolean {
  return (
    isMoneyName(name) || [DATE, BALANCE, CURRENCY, PAYEE, DESCRIPTION, MEMO, TYPE].some((words) => words.test(name))
  );
}
