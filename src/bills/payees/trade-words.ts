import type { Category } from '../../values/categories.js';

// Lower case and without accents. `_` stands for a space, and `*` lets a word go on, as compounds do.

/** Money that only moves between the household's own pockets, or that no vendor is behind. */
export const NOT_SPENDING = `
  atm withdrwl cash_withdrawal cashpoint cash_machine cash_advance bargeld* geldautomat* retrait dab cajero reintegro prelievo
  geldmaat geldopname uttag bankomat* wyplata saque
  to_savings to_saving savings_account savings_transfer round_up roundup own_account own_accounts
  internal_transfer between_accounts to_chk to_checking to_sav to_share keep_the_change top_up topup
  umbuchung* ubertrag* uebertrag* eigenubertrag tagesgeld* sparkonto sparplan* sparrate depot_sparplan wertpapier*
  livret epargne virement_interne traspaso ahorro giroconto risparmio poupanca aplicacao spaarrekening* eigen_rekening
  *sparande sparekonto sparing opsparing* budgetkonto bufferkonto bsu saasto* egen_konto eget_konto egen_overforing
  sparbeitrag sparbuch fondskauf sparen tfsa rrsp ldds versement_programme hucha plan_de_pensiones mutual_funds
  przelew_wlasny przelew_wewnetrzny oszczedno* lokata
  credit_card credit_crd crcardpmt cardmember card_services card_autopay crd_autopay cc_payment cc_pymt card_repayment
  payment_thank_you discover_e_payment discover_dc citi_autopay citi_card citicard chase_card applecard
  payment_to_card to_crd card_srvc *storecrd* store_card storecard credit_cautopay crd_pmt crd_epay ccpymt cc_pmt card_serv
  chg_pymt mensual_de_tarjeta recibo_tarjeta visa_online_pmt card_online_payment b_card bcard kreditkort* kredittkort* luottokort*
  kreditkartenabrechnung kreditkarten_abrechnung kartenabrechnung visa_abrechnung mastercard_abrechnung releve_carte
  debit_differe liquidacion_tarjeta tarjeta_de_credito carta_di_credito pagamento_fatura pagamento_de_fatura
  fatura_cartao creditcard int_card_services splata_karty
  interest_charge interest_charged purchase_interest overdraft sollzins* transaction_fee foreign_transaction
  auslandseinsatz* finance_charge entgeltabschluss entgeltabrechnung kontofuhrung* kontofuehrung* rechnungsabschluss
  frais_bancaires tenue_de_compte agios comision_mantenimiento to_c_c syncb gemb rewards_payment rewards_pmt
  zippay zip_pay zipmoney paypal_credit care_credit carecredit elan_web ssv_to way2save
`;

/** Mostly the household's own money too, unless the text also names a trade: these firms sell loans and insurance. */
export const OWN_MONEY = `
  savings saver isa pot vault amex american_express barclaycard mbna capital_one synchrony revolut wise
  vanguard fidelity schwab robinhood wealthfront betterment acorns etrade coinbase trade_republic scalable_capital
  degiro avanza nordnet moneybox nutmeg trading_212 premium_bonds brokerage ns_i hargreaves_lansdown aj_bell freetrade
  edward_jones ameritrade merrill treasury_direct* wealthsimple questrade meesman brand_new_day lysa flatex ebase dekabank
  invest investing investment* *beleggen belegging* fonder etf roth_ira ira_contrib* sipp 529_plan 529_ach 529_contrib* bausparkasse
  joint_account joint_acc joint_acct bills_account pocket_money gemeinschaftskonto haushaltskonto haushaltsgeld
  taschengeld *rucklage *ruecklage gezamenlijke_rekening huishoudgeld zakgeld compte_joint cuenta_conjunta
  gemensamt_konto felleskonto faelleskonto
  trading212* vorsorgestiftung saeule_3a saule_3a creation_co_uk viseca swisscard cornercard
  securities wealth asset_management contrib funds_purchase fund_purchase american_funds t_rowe ira hsa
  401k superannuation sharesies spaceship webull m1_finance fundrise pensionbee freetrade plum_fintech
  stash_capital raiz goldman_sachs resp pel en_of newday vanquis aqua_card advanzia eurocard entercard seb_kort gsbank citiautfdr klarna_bank
`;

/** As a payee's name. What goes to a bank is a loan or a fee if it is fixed, and a card's balance if it is not. */
export const BANKS = `
  bank banque banco banca bk_of bofa credit_union fcu chase citi citibank discover wells_fargo barclays hsbc santander
  natwest lloyds halifax comenity
`;

/** In English and the Nordic languages a transfer is between one's own accounts, unless it goes to a trade or a company. */
export const TRANSFERS = 'transfer tfer xfer tfr trf trnsfr overforing overforsel';

export const COMPANIES = 'ltd limited llc inc plc corp pty gmbh paypal';

/** Said of a subscription in any trade. */
export const RECURRENCE = `
  subscription subscr* membership member_fee dues premium renewal monthly annual abo abonnement* abonnemang
  abbonamento suscripcion assinatura mitglied* *beitrag abschlag* cotisation cuota mensalidade contributie lidmaatschap
  medlem* abonament
`;

/** Words of trades that bill, with the category that they imply. */
export const BILLING_TRADES: readonly (readonly [Category, string])[] = [
  [
    'insurance',
    `insurance insur* ins casualty assurance* assur mutuelle *versicherung* krankenkasse seguro* assicurazion* *verzeker*
     *forsakring* *forsikring* ubezpiecz* vakuutus*`,
  ],
  [
    'utility',
    `energy energie* energia electric electricity electricite elec power water waterwor* sewer sewage util utility utilities waste sanitation enrg
     natural_gas gas_co gas_company stadtwerke* strom* *wasser* erdgas eau eaux gaz agua aguas luce acqua waterbedrijf
     elnat *kraft vatten fjarrvarme wodociag*`,
  ],
  ['phone', 'phone telephone wireless mobile telecom* telekom* telefon* mobilfunk* cellular movil'],
  ['internet', 'broadband fibre fiber fibra cable bredband glasfaser internet'],
  [
    'housing',
    `rent rents mortgage mtg mtge lettings homeowners condo_assoc* strata property_tax tax_collector county_tax landlord hoa property_management apartments real_estate realty council_tax council miete hausgeld
     loyer alquiler hipoteca affitto mutuo aluguel condominio huur hypothe* hyra husleie czynsz`,
  ],
  ['fitness', 'gym *gym fitness* sportschool gimnasio palestra'],
  ['licence', 'licence license licensing rundfunk* dvla'],
  ['donation', 'donation charity spende'],
  ['hosting', 'hosting'],
  ['finance', 'loan loans student_ln studntloan studentloan lease leasing auto_finance carpay darlehen* prestamo'],
  ['education', 'tuition childcare daycare nursery kita'],
];

/** Trade words that, unlike "water" and "power", no shop has in its name. */
export const PLAINLY_INVOICED = `
  insurance *versicherung* *verzeker* seguro* utility utilities util sewer stadtwerke* broadband mortgage hoa homeowners
  council_tax property_tax tax_collector county_tax bill
`;

/** Shops and services that people visit by habit. */
export const HABITS = `
  supermarket* supermarkt* supermarche supermercado* supermercato grocer* market markt mart foods food bakery backerei
  baeckerei boulangerie butcher deli liquor wine pharmacy apotheke pharmacie farmacia drogerie
  tesco sainsbury* asda morrisons waitrose aldi lidl coop co_op spar rewe edeka netto penny kaufland rossmann migros
  carrefour auchan leclerc intermarche monoprix mercadona esselunga conad albert_heijn jumbo ica willys kiwi rema
  biedronka zabka woolworths coles countdown walmart wal_mart target costco home_depot lowe_s lowes kohl_s macy_s best_buy vending hardware florist outlet outlets safeway kroger publix wegmans trader_joe*
  picnic ocado instacart systembolaget vinmonopolet greggs walgreens cvs loblaws mktp marketplace ikea
  fuel petrol gasolin* tankstelle* gas_station service_station shell esso exxon* chevron texaco aral circle_k repsol orlen
  sunoco valero citgo phillips_66 conoco speedway wawa sheetz quiktrip arco petro_canada ampol caltex okq8 preem neste
  taxi* cab cabs uber lyft bolt cabify parking tfl
  cafe caffe coffee starbucks costa restaurant* ristorante pizza* pizzeria burger* grill sushi kebab bar pub diner bistro
  kitchen mcdonald* kfc subway deliveroo doordash grubhub just_eat lieferando canteen kantine
  barber* hair* salon nails friseur* coiff* peluqueria kapper cinema
  bbq taqueria tacos brewing brewery tavern noodle* ramen bagel* donut* gelato creamery
  toll tolls tollway e_z_pass* ezpass* fastrak sunpass autocharge replenish* reload flowers dental dentist lash lube
  afterpay clearpay sezzle sp_aff payin4 pay_in_4 pay_in_3 klarna
`;

/** Ways to pay a person. Rent goes by them, among much that is no bill. */
export const PERSONAL = 'venmo cash_app zelle e_transfer etransfer e_tfr email_tfr payid bizum swish tikkie cheque';

/** Chains with a card of their own. A "payment" after the name pays that card off. */
export const CARD_ISSUING_STORES = `
  home_depot lowes kohls macys best_buy target nordstrom dillards jcpenney sears tjx old_navy gap walmart sams_club
`;

/** A line with no other words names no payee: it is the bank's own fee or interest. */
export const FEE_WORDS = `
  interest fee fees charge charges service svc account acct maintenance maint intl international foreign assessment
  late paper statement bank other wire trans cross border nsf returned item analysis passbook plan min minimum balance
`;

/** The payee has leave to take the money, or the bank sends it by itself. */
export const MANDATES = `
  recurring recur pmt pymt paymt pmts draft eft achbillpay auto_pay msp payto
  direct_debit directdebit dd ddr d_d standing_order sto s_o ach ppd autopay billpay bill_pay bpay preauthorized pre_authorized
  *lastschrift dauerauftrag prlv prelevement virement_permanent vir_permanent recibo adeudo domicilia* debito_direto
  debito_automatico addebito sdd incasso autogiro avtalegiro efaktura betalingsservice polecenie_zaplaty zlecenie_stale
  nach ecs ebill boleto
`;
