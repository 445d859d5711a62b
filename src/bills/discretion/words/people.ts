export const TITLES = `
# Any language
mr
mrs
ms
miss
mx
herr
herrn
frau
monsieur
madame
mme
mlle
sr
sra
srta
sig
sigra
dhr
mevr
mw
`;

/** Ways to pay that need nothing of the payee but an account. */
export const SENT_BY_HAND = `
# Any language
standing order
so
sto
s o
faster payment*
fpo
fp
bill payment
bp
transfer
tfr
payment to
sent to
dauerauftrag
*uberweisung
*ueberweisung
virement
vir
transferencia
bonifico
overboeking
overschrijving
overforing
overforsel
przelew
zlecenie stale
pix
upi
imps
neft
`;

/** Ways to pay, and reasons to, that are for people and not for firms. */
export const BETWEEN_PEOPLE = `
# Ways
venmo
cash app
zelle
e transfer
etransfer
e tfr
email tfr
payid
bizum
tikkie
# Reasons
child support
child maintenance
spousal support
spousal maintenance
alimony
allowance
babysit*
nanny
au pair
unterhalt
kindesunterhalt
alimente
pension alimentaire
pension alimenticia
pensao alimenticia
assegno di mantenimento
*alimentatie
alimenty
養育費
仕送り
양육비
`;

/** Only a firm takes a card or collects a debit. */
export const TAKEN_BY_FIRMS = `
# Any language
card
checkcard
pos
visa
mastercard
maestro
contactless
purchase
direct debit
dd
ddr
d d
ppd
ccd
autopay
*lastschrift
kartenzahlung
prlv
prelevement
cb
carte
recibo
adeudo
compra
tarjeta
addebito
sdd
incasso
betaalpas
autogiro
kortkop
www
com
sq
tst
`;

/** Beside the words that give a bill the category of housing. */
export const RENT = `
# Any language
rent
rental
lodging
lodger
landlady
tenancy
*miete
mietzins
nebenkosten
loyer*
alquiler
arriendo
renta
renda
aluguer
locazione
*huur
*hyra
leie
husleje
vuokra
najem
najmu
najemne
kira
аренда
家賃
월세
房租
`;
