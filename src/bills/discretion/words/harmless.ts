/** Everyday phrases that hold a sensitive word. They are struck from a text before it is judged. */
export const HARMLESS = `
# Addresses
church st
church street
church rd
church road
church ln
church lane
church ave
church hill
chapel st
chapel street
chapel rd
chapel road
chapel ln
chapel lane
chapel ave
chapel hill
cathedral st
cathedral street
cathedral rd
cathedral road
cathedral ln
cathedral lane
cathedral ave
cathedral hill
hospital st
hospital street
hospital rd
hospital road
hospital ln
hospital lane
hospital ave
hospital hill
falls church
chapel hill
rue de leglise
# Firms and things
credit union
western union
european union
rugby union
students union
student union
farmers union
parish council
parish tax
syndicat des eaux
syndicat des coproprietaires
syndicat de copropriete
geant casino
casino supermarche
supermarche casino
petit casino
bet plus
retail therapy
apartment therapy
beauty therapy
psychology today
carbon dating
kraft singles
bumble bee
bumble and bumble
disk doctor
rug doctor
lawn doctor
pc doctor
phone doctor
drain doctor
pool doctor
tree doctor
bike clinic
tennis clinic
computer clinic
giuseppe verdi
via verdi
`;

/** A pet's medicine is nobody's secret. */
export const ANIMALS = `
# Any language
vet
vets
veterinar*
veterinair*
animal
animals
pet
pets
tierarzt*
tierklinik*
dierenarts*
dierenkliniek*
`;

/** Beside the words that give a bill the category of insurance. */
export const INSURANCE = `
# Any language
insurance
insurer
policy number
policy no
your policy
policy renewal
policyholder
health plan
health cover
medical cover
dental cover
mutual
*versicherung*
krankenkasse
assurance*
mutuelle
poliza
seguro
seguros
polizza
assicurazion*
*verzekering*
*forsakring*
*forsikring*
ubezpiecz*
保険
보험
保险
`;

/** What stands before the @ of an address that several people read. */
export const GROUP_NAMES = `
# Any language
billing
bills
accounts
accounting
accountspayable
ap
payables
finance
invoice
invoices
receipts
expenses
purchasing
subscriptions
team
staff
office
admin
ops
hr
family
household
buchhaltung
rechnung
rechnungen
familie
compta
comptabilite
factures
famille
facturas
facturacion
familia
fatture
amministrazione
financeiro
facturen
administratie
faktura
ekonomi
`;
