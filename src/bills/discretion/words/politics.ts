export const POLITICS = `
# English
political
+party membership
+campaign contribution*
labour party
labor party
conservative party
conservatives
green party
liberal party
national party
socialist*
communist*
libertarian*
democrats
democratic party
democratic national
republican*
lib dems
reform uk
sinn fein
fianna fail
fine gael
plaid cymru
snp
for congress
for senate
for president
for governor
for mayor
victory fund
actblue*
winred*
dnc
rnc
dccc
aclu
# German
partei
+parteibeitrag
+parteimitglied*
+parteispende
spd
cdu
csu
fdp
afd
die grunen
die gruenen
die linke
ovp
spo$
fpo$
# French
parti socialiste
parti communiste
parti politique
les republicains
rassemblement national
france insoumise
les ecologistes
# Spanish, Portuguese and Italian
partido
psoe
podemos
partito
fratelli ditalia
movimento 5 stelle
# Dutch, Nordic and Polish
partij
vvd
pvda
groenlinks
d66
*partiet
*demokraterna
moderaterna
partia
# Japanese, Korean and Chinese
+党費
自民党
民主党
共産党
+당비
민주당
+党费
`;
