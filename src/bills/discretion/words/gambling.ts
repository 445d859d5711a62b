export const GAMBLING = `
# English
gambling
+gamble responsibly
+begambleaware*
+responsible gambling
betting
bet
bets
sportsbook
bookmaker*
casino*
poker*
bingo
lottery
lotteries
lotto*
slots
euromillions
powerball
# German
*lotterie*
*wetten
glucksspiel*
gluecksspiel*
spielbank
eurojackpot
aktion mensch
# French
loterie
loto
paris sportifs
francaise des jeux
fdj
pmu
# Spanish, Portuguese and Italian
loteria*
lotteria
apuestas
apostas
scommesse
# Dutch, Nordic and Polish
*loterij*
*lotteri
*lotteriet
svenska spel
norsk tipping
danske spil
veikkaus
bukmacher*
# Japanese, Korean and Chinese
宝くじ
競馬
복권
로또
彩票
博彩
# Services
bet365*
betfair
betfred
betway
betmgm
betclic
betano
skybet
unibet
bwin
tipico
winamax
ladbrokes
william hill
paddy power
draftkings
fanduel
sportsbet
tombola
sisal
allwyn
`;
