import { exactly, terms } from './terms.js';
import { fold } from '../../language/plain-words.js';

// What banks write inside their rows.

const PENDING = terms(`pending, unposted, uncleared transactions, processing, in progress, on hold, authori[sz]ed$,
  authori[sz]ation$, scheduled, reserved, pend$, upcoming, forecast*, future (?:dated|payments?|transactions?), \\w+os futuros, agendad*, geplant*, terminiert*, kommande, vorgemerkt*, vormerkung*, nicht gebucht*, ausstehend, offen$, en attente, en cours,
  à venir, pendiente*, pendente*, in attesa, autorizzato, in sospeso, non contabilizzat*, in behandeling, gereserveerd, reserv[ae]r[aet]+,
  reservation$, prel, väntande, venter, afventer, varaus, blokada, oczekując*, blokace, в обработке, ожидает, hold$, 未確定, 处理中`);

const HELD = terms(
  `pending, authori[sz]ation$, reserv[ae]r[aet]+, reservation, vormerkung*, blokada, blokace, varaus, hold$`,
);

const FAILED =
  terms(`declined, denied, failed, failure, rejected, reverted, cancelled, canceled, void*, expired, removed, memo$,
  abgelehnt, storniert, fehlgeschlagen, refusé*, annulé*, rechazad*, cancelad*, rifiutat*, annullat*, geweigerd, geannuleerd,
  odrzucon*, slettet, afvist, avvist, nekad, makulerad, hylätty, zamítnut*, recusad*, reddedildi, відхилен*, 취소, отклонен*, отменен*, 交易关闭, 失败, 失敗`);

const POSTED = terms('posted, booked, cleared, completed, gebucht*, comptabilisé*, contabilizad*');

const BALANCE_LINE =
  exactly(`(?:open|opening|close|closing|beginning|ending|starting|initial|final|previous|prior|last|daily|ledger|current|available) (?:ledger |statement |account )?bal(?:ance)?,
  balance (?:from )?(?:previous|last) statement, bal [bc] ?f(?:wd)?, [bc] f, saldo (?:precedente|vorig overzicht), (?:nieuw|vorig|oud) saldo,
  (?:start|end) (?:of day )?balance, balance (?:at )?(?:the )?(?:start|end|close) of \\w+, (?:balance )?(?:brought|carried) forward, balance forward, balance [bc] ?(?:[fd]|fwd), balance,
  totals? (?:of )?(?:debits|credits|withdrawals|deposits), total des (?:opérations|mouvements), report à nouveau, saldo em conta,
  (?:anfangs|end|schluss|eröffnungs|tages|start|begin|eind|slut)?saldo, (?:alter |neuer )?kontostand, (?:alter|neuer) saldo,
  saldovortrag, s a l d o, saldo (?:anterior|inicial|final|atual|actual|(?:do )?dia|total|disponível|iniziale|finale|początkowe|końcowe),
  saldo (?:final do dia|total disponível dia|contabile(?: iniziale| finale)?), sdo cta apl automaticas, (?:ancien |nouveau )?solde,
  solde (?:initial|final|précédent|créditeur|débiteur), (?:in|ut)gående (?:saldo|balans), (?:alg|lõpp)saldo, sold (?:inițial|final),
  (?:sākuma|beigu) atlikums, likutis (?:pradžiai|pabaigai), (?:počáteční|konečný) zůstatek, (?:входящий|исходящий) остаток,
  turnover, käive, apyvarta, apgrozījums, ยอดยกมา, ยอดยกไป, saldo (?:awal|akhir), (?:inn|ut)gående saldo, (?:alku|loppu)saldo, (?:nyitó|záró) ?egyenleg,
  devreden bakiye, số dư (?:đầu|cuối) kỳ, 繰越, 前月繰越, 期初余额, 期末余额`);

const NOTICE = terms(
  `interest rates?, rate change, please note, notice, percentage yield, zinssatz, *mitteilung, rentesats, taux`,
);

/** These need not be the whole text. */
const EDGE_BALANCE = /\b(?:opening|closing|beginning|ending|starting) balance\b(?! (?:transfer|adjust|payment))/;

const DATE_TAIL = / (?:(?:as of|as at|as on|at|on|per|am|vom|zum|au|al|em|a|op) )?\d.*$/;

export const SUMMARY =
  terms(`total*, subtotal*, sum, count, balance*, turnover, net, netto, opening, closing, debits, credits, *summe*, gesamt*, *saldo*, *kontostand*, anzahl,
  solde, totaux, totaal, summa, suma, sold, i alt, yhteensä, razem, celkem, összesen, toplam, итог*, всего, остаток, оборот*,
  合計, 合计, 总计, 小計, 残高, 합계`);

export function saysPending(text: string): boolean {
  return PENDING.test(fold(text));
}

/** Narrower than `saysPending`, for a column of kinds, where "Scheduled" and "Pre-authorized" are booked. */
export function saysHeld(text: string): boolean {
  return HELD.test(fold(text));
}

export function saysFailed(text: string): boolean {
  return FAILED.test(fold(text));
}

/** A bank's message among the rows. */
export function isNotice(folded: string): boolean {
  return NOTICE.test(folded);
}

export function saysPosted(text: string): boolean {
  return POSTED.test(fold(text));
}

/** The whole text must be the phrase, with a date at most: NEW BALANCE and TOTAL are shops. */
export function isBalanceLine(text: string): boolean {
  if (text.length > 60 || !/^\P{L}?\p{L}/u.test(text)) return false;
  const words = fold(text);
  return BALANCE_LINE.test(words.replace(DATE_TAIL, '')) || (EDGE_BALANCE.test(words) && !words.startsWith('transfer'));
}
