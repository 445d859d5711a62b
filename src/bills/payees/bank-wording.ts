// All in lower case and without accents, as `foldText` leaves them.

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** What banks print before or after the payee. */
export const BANK_WORDS = setOf(`
  pos ach funds tfer debit purchase payment payments pymt pmt pmts paymt pymnt pyt recur eft draft achbillpay payto payid card checkcard chkcard dbt crd pur purch recurring authorized
  authorised preauthorized preauth withdrawal electronic external visa mastercard maestro eftpos interac contactless
  dd ddr so sto bp fpo bacs bpay deb vis cpt dpc chg to on at from via ref reference mandate ppd ccd web des id indn
  autopay billpay epay epayment bill billing invoice inv transaction txn trn tran inst xfer tfr transfer pending sale
  aplpay gglpay datum issued by
  no nr num number date value conf confirmation www http https upi nach neft imps ecs monthly annual subscription
  sepa lastschrift basislastschrift folgelastschrift erstlastschrift einzug dauerauftrag uberweisung ueberweisung
  kartenzahlung kartenverfugung karte debitkarte girocard abbuchung belastung zahlung auftrag einzugsermachtigung
  bezahlung gesendet mc rechnung abschlag beitrag kundennummer kundennr kd kdnr vertrag vertragskonto mandat mandatsref mandatsreferenz
  eref mref cred svwz kref iban bic verwendungszweck glaubiger referenz ihre ihr vom fur an
  prlv prelevement cb carte paiement achat facture vir virement permanent ech echeance emetteur rum mdt par du europeen perm pour motif
  recibo adeudo domiciliacion domiciliado compra tarjeta tarj pago cargo transferencia factura en concepto
  debito direto automatico pagamento pagto pgto cartao pix boleto enviado enviada pelo efetuado
  addebito sdd diretto bonifico carta rid presso favore tramite disposizione mandato
  incasso algemeen doorlopend doorlopende machtiging overboeking periodieke bea betaalpas ideal omschrijving kenmerk
  factuur termijn pas trtp csid marf remi
  autogiro kortkop betalning bg pg reservation overforing varekjop avtalegiro efaktura giro nota dankort betaling bs
  betalingsservice korttiosto maksu nettgiro til fra till betalt overforsel vdk dk straksbetaling tilisiirto
  domiciliation domiciliering bancontact vers overschrijving twint ebill einkauf tytul
  platnosc karta zakup przelew polecenie zaplaty zlecenie stale transakcja wychodzacy platba kartou inkaso
  оплата покупка платеж списание
`);

/** Phrases whose words may also begin a name, as in "Direct Line". */
export const BANK_PHRASES =
  /\b(?:direct ?debit|standing order|faster payments?|(?:mobile|online|internet|m)[ -](?:banking|purchase|payment|pmt|transfer)|(?:credit card|retail) purchase|(?:internet )?bill pay|transaction of|point of sale|pre-auth\w{0,8}|(?:apple|google) pay|d\/d|s\/o|(?:visa )?che?c?k ?ca?rd|(?:online|web) (?:pymt|paymt)|(?:send )?e-transfer(?: sen[dt])?|\w{2,12} app(?= bpay)|purchase (?:intl|return|with cash back)|kortköp\/uttag|atm(?=[ /](?:pos|debit|check))|fast oppdrag|ordre permanent|en euros|in euro|automatic payment|misc payment|branch transaction|a su cargo|compra internet|pago m[oó]vil|con carta|a favore di|a favou?r de|online(?= *$))\b/gi;

/** They put their own name, and then a star, before the merchant's. */
export const PROCESSORS = setOf(`
  paypal pp sq tst sp google fs fsprg dri paddle zettle izettle iz sumup stripe link klarna mollie gocardless gc amz
  lemsqzy gumrd polar cba 2co mercadopago sp+aff mp ebanx dlocal payu nyx ccv adyen vipps mobilepay swish wpy
`);

/** A name ends where one of these stands. */
export const NAME_ENDINGS = setOf(`
  inc llc llp ltd limited plc corp gmbh ag kg ab asa aps oy bv nv sa sas sarl spa srl sl ltda pty pte
  jan feb mar apr jun jul aug sep sept oct nov dec january february march april may june july august september october
  november december januar februar marz maerz mai juni juli oktober dezember janvier fevrier mars avril juin juillet
  aout septembre octobre novembre decembre enero febrero marzo abril mayo junio julio agosto septiembre octubre
  noviembre diciembre januari februari maart mei maj augustus augusti gennaio febbraio aprile maggio giugno luglio
  settembre ottobre dicembre janeiro fevereiro marco maio junho julho setembro outubro novembro dezembro
  usd eur gbp chf sek nok dkk pln cad aud nzd
`);

/** States and countries, which card networks print after the town. */
export const PLACE_CODES = setOf(`
  al ak az ar ca co ct de fl ga hi il in ia ks ky la md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok pa ri sc sd tn
  tx ut vt va wa wv wi wy dc bc qc nsw vic qld us usa gb gbr uk ie irl nl nld deu fr fra es esp it ita se swe lu lux
  ch che au aus nz nzl can pl pol
`);
