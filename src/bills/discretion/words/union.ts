export const UNION = `
# English
union$
union of
union local
+union dues
+union membership
+union subs*
union fee*
+trade union
+trades union
+labor union
+labour union
workers union
teachers union
nurses union
federation of teachers
unison
unite the union
gmb
usdaw
nasuwt
ucu
rmt
aslef
cwu
siptu
teamsters
seiu
afscme
ufcw
ibew
uaw
sag aftra
afl cio
cupe
unifor
# German
+*gewerkschaft*
ver di
verdi
ig metall
ig bce
ig bau
gew$
dgb
ogb
unia
# French
+cotisation syndicale
syndicat
cgt
cfdt
cftc
force ouvriere
unsa
# Spanish, Portuguese and Italian
sindicato
+cuota sindical
+contribuicao sindical
ccoo
ugt
sindacato
+quota sindacale
cgil
cisl
uil
# Dutch, Nordic and Polish
+vakbond*
fnv
cnv
+fackforbund*
+fackavgift*
unionen
if metall
+fagforening*
+fagforbund*
ammattiliitto
+zwiazek zawodowy
solidarnosc
# Japanese, Korean and Chinese
+労働組合
+노동조합
+工会会费
`;
