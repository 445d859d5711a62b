export const DATING = `
# English
dating
+dating app
+dating site
+dating service
+dating profile
+dating membership
+dating subscription
+online dating
+speed dating
+matchmaking service
matchmak*
singles
+meet singles
# German
+partnersuche
+partnerborse
+partnerboerse
+partnervermittlung
+singleborse
+singleboerse
# French
+site de rencontre*
+appli de rencontre*
+application de rencontre*
rencontres
+agence matrimoniale
# Spanish and Portuguese
+app de citas
+citas online
+agencia matrimonial
namoro
+site de relacionamento
+app de namoro
# Italian
+sito di incontri
+app di incontri
+agenzia matrimoniale
# Dutch, Nordic and Polish
+datingsite
+datingapp
+relatiebemiddeling
+dejting*
+randkow*
randki
# Japanese, Korean and Chinese
+婚活
+マッチングアプリ
+出会い系
+소개팅
+결혼정보
+婚恋
+相亲
# Services
match com
eharmony
okcupid
plenty of fish
plentyoffish
pof com
grindr
scruff
feeld
badoo
happn
zoosk
meetic
lovoo
elitepartner
elitesingles
lovescout*
edarling
lexa nl
ourtime
silversingles
jdate
muzz
muzmatch
shaadi*
*matrimony
christian mingle
coffee meets bagel
ashley madison
tinder
bumble
hinge plus
raya app
taimi
`;
