export const WAGES = `
# English
salary
salaries
wage
wages
paycheck*
paycheque*
payslip
net pay
netpay
pay run
payrun
staff pay
monthly pay
weekly pay
employee pay
holiday pay
sick pay
remuneration
# German
gehalt
gehalter
gehaelter
gehaltszahlung
gehaltsuberweisung
gehaltsabrechnung
monatsgehalt
nettogehalt
lohn
lohne
loehne
lohnzahlung
monatslohn
nettolohn
arbeitslohn
aushilfslohn
arbeitsentgelt
bezuge
minijob
ausbildungsvergutung
# French
salaire
salaires
paie
# Spanish and Portuguese
nomina
nominas
sueldo
sueldos
salario
salarios
ordenado
folha de pagamento
# Italian
stipendio
stipendi
busta paga
emolumenti
retribuzione
# Dutch
salaris
salarissen
salarisbetaling
loon
nettoloon
maandloon
# Nordic
lonn
lonutbetalning
loneutbetalning
manadslon
lonoverforsel
palkka
palkat
# Polish, Czech and others
wynagrodzenie
pensja
mzda
salariu
munkaber
gaji
зарплата
заработная плата
# Japanese, Korean and Chinese
給与
給料
급여
월급
工资
工資
薪资
薪資
薪水
`;

/** Beside one of these, a word for wages names the firm that works them out, or somebody. */
export const NO_WAGES = `
# Any language
fee
fees
software
subscription
licence
license
service
services
bureau
solutions
app
com
ltd
limited
llc
inc
gmbh
sarl
sas
bv
sl
srl
gebuhr*
logiciel
gestion
gestoria
abonnement
van loon
loon op zand
`;
