export const MEDICINE = `
# English
pharmacy
pharmacies
pharmacy2u
chemist
prescription*
+your prescription*
+repeat prescription*
+prescription refill*
medication*
+your medication*
medicine*
meds
rx
medical
clinic
clinics
hospital
doctor
doctors
physician*
telehealth
dentist*
dental
orthodont*
physio
chiropract*
osteopath*
dermatolog*
oncolog*
fertility
ivf
hrt
insulin
diabetes
contracepti*
+birth control
sexual health
hearing aid*
nhs
nhsbsa
dialysis
# German
*apotheke*
*arzt
*arztpraxis
arzte*
*klinik*
krankenhaus
medikament*
kinderwunsch*
heilpraktik*
kieferorthop*
# French
pharmacie
medecin*
clinique
hopital
dentiste
+votre ordonnance
# Spanish, Portuguese and Italian
farmacia
clinica
medico
medica
medicamento*
+receta medica
dentista
drogaria
ospedale
+ricetta medica
# Dutch, Nordic and Polish
*apotheek
huisarts*
tandarts*
ziekenhuis
*kliniek
medicijn*
apotek*
tandlakar*
vardcentral*
apteka
przychodnia
lekarz*
# Japanese, Korean and Chinese
薬局
クリニック
病院
歯科
+処方箋
약국
병원
치과
+처방전
药房
医院
诊所
+处方药
# Services
hims
forhims
forhers
nurx
numan
pillpack
goodrx
teladoc
dexcom
express scripts
optumrx
caremark
medexpress
docmorris
denplan
natural cycles
flo health
ozempic
wegovy
mounjaro
`;
