export const ADULT = `
# English
+adult content
+adult entertainment
+adult site
+adult video*
adult time
porn*
erotic*
fetish*
escort service*
escorts
sex shop
sex toy*
camgirl*
nsfw
# Other languages
erotik*
erotiek*
erotique*
erotisk*
erotyc*
sexshop
+contenido para adultos
+conteudo adulto
+contenu pour adultes
+contenuti per adulti
+アダルト
+성인용
+成人视频
# Services, and the names under which they bill
onlyfans*
only fans
fenix international
fenix intl
fansly
manyvids
brazzers
chaturbate
stripchat
livejasmin
xvideos
xhamster
youporn
adultfriendfinder
joyclub
playboy
lovehoney
ccbill*
segpay*
probiller*
verotel
epoch com
mym fans
fanza
`;
