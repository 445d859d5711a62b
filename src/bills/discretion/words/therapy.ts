export const THERAPY = `
# English
therapy
therapies
therapist*
+therapy session*
+online therapy
+your therapist
+psychotherap*
counselling
counseling
counsellor*
counselor*
+counselling session*
+counseling session*
+your counsellor
+your counselor
psycholog*
psychiatr*
psychoanaly*
mental health
behavioral health
rehab
addiction*
sobriety
lcsw
lmft
# German
*therapie
*therapeut*
+therapiesitzung*
+therapiestunde*
paarberatung
eheberatung
suchtberatung
# French
psychanaly*
+seance de therapie
# Spanish, Portuguese and Italian
*terapia
*terapeut*
+psicoterap*
psicolog*
psiquiatr*
psichiatr*
+sesion de terapia
+sessao de terapia
+seduta di terapia
# Dutch, Nordic and Polish
psycholoog
ggz
*terapi
psykolog*
psykiat*
+psykoterap*
+psychoterap*
# Japanese, Korean and Chinese
カウンセリング
+心療内科
+精神科
+심리상담
+정신건강의학과
+心理咨询
+心理治疗
# Services
talkspace
betterhelp
cerebral
brightside health
7 cups
unobravo
mindler
selfapy
`;
