export const FAITH = `
# English
church
churches
parish
diocese
cathedral
chapel
congregation
ministries
+tithe*
+tithing
mosque
masjid
synagogue
shul
chabad
gurdwara
mandir
hindu temple
buddhist
temple beth
+zakat
+sadaqah
islamic
muslim
jewish
catholic
baptist
methodist
lutheran
presbyterian
evangelical
anglican
quaker*
christian fellowship
christian aid
bible
quran
torah
prayer
gospel
scientology
latter day saints
pcc$
# German
kirche
*kirchengemeinde
+kirchensteuer
+kirchgeld
+kirchenbeitrag
freikirche*
pfarrei
pfarramt
bistum
moschee*
synagoge
evangelisch*
katholisch*
islamisch*
judische*
# French
eglise
paroisse
mosquee
+denier du culte
+denier de leglise
# Spanish, Portuguese and Italian
iglesia
parroquia
mezquita
+diezmo*
igreja
paroquia
+dizimo*
chiesa
parrocchia
moschea
diocesi*
# Dutch, Nordic and Polish
kerk
+kerkbalans
+kerkbijdrage
parochie
moskee
protestantse gemeente
*kyrka
*kyrkan
*forsamling
menighet
kosciol
parafia
# Japanese, Korean and Chinese
教会
神社
寺院
교회
성당
+십일조
清真寺
# Services
hallow
pushpay
tithe ly
pray com
`;
