// Lower case and without accents.

/** Given names that seldom begin the name of a firm. */
export const GIVEN_NAMES = `
  aaron abdul abigail adam adrian agnes agnieszka ahmad ahmed aidan aisha akira alan albert alberto alejandra
  alejandro alessandro alessia alex alexander alexandra alexandre ali alice alicia alison amanda amelia amelie amina
  amir amit amy ana anders andre andrea andreas andres andrew andrzej andy angela anil anita anja anke ann anna anne
  annika anthony antoine anton antonio aoife arjun arthur astrid barbara bart beata beatriz ben benjamin bernd beth
  bettina birgit bjorn brenda brian bruno callum camila camille carl carla carlos carmen carol caroline catherine
  cecile celine charles charlotte chiara chloe chris christian christina christine christoph christophe christopher
  cian ciara claire clara claudia colin connor conor craig cristina daan dan daniel daniela danielle darren dave
  david davide deborah deepak denise dennis derek dev diana diane diego dieter dirk dmitri dominic donna dylan
  eduardo edward eleanor elena elisa elise elizabeth ella ellen emil emilie emily emma eoin eric erik erin esther
  ethan eva ewa fatima federico felix femke fernanda fernando fiona florian francesca francesco francisco francois
  freya gabriel gabriela gary gemma george gerhard gillian giorgio giovanni giulia giuseppe graham greg gregory
  greta guillaume hanna hannah hans hassan heather heike helen helena helga henrik henry hiroshi hugo hussein ian
  ibrahim ida igor ines ingrid irene irina isabel isabella isabelle ivan jacob jacqueline jacques jakob jakub james
  jamie jan jana jane janet jason javier jean jeff jeffrey jennifer jenny jens jeremy jeroen jessica jill joanna
  joanne joao joe johan johanna johannes john jonas jonathan jorge jose josef joseph josh joshua juan judith julia
  julian julie julien jurgen justin karen karin karl katarzyna kate katharina katherine kathleen katie katrin keith
  ken kenji kenneth kerstin kevin kim kimberly klaus krzysztof kyle lars laura lauren laurent lea leah lena leon
  liam linda lisa lorenzo louis louise luca lucas lucia lucy luis luisa lukas luke magdalena malgorzata manuel
  manuela marc marcin marco marcus marek margaret maria mariam marie marina mario marion mark marko markus marta
  martha martin martina mary mateo mathieu matt matteo matthew matthias maya megan mehmet mei melanie melissa mia
  michael michal michel michelle miguel mike mohamed mohammad mohammed monica monika muhammad mustafa nadia nancy
  naomi natalia natalie natasha nathalie nathan neha neil niamh nicholas nick nicola nicolas nicole niels nils nina
  noah nora olga oliver olivia olivier omar owen pablo pamela paolo patricia patrick paul paula paulo pawel pedro
  peter petra philip philipp philippe pierre pieter piotr pooja priya rachel rafael rahul raj rajesh ralf ravi
  rebecca ricardo richard rita rob robert roberto rosa ruth ryan sabine sam samantha samuel sandra sanjay sanne sara
  sarah scott sean sebastian sergio sharon silvia simon simone sinead siobhan sofia sonia sophia sophie stefan
  stefano stephanie stephen steve steven stuart sunil susan susanne sven sylvie tanja tatiana teresa theo thierry
  thijs thomas tim timothy tina tobias tom tomas tomasz tony tracy ursula uwe valentina valerie vanessa vera
  veronica victor vikram vincent walter wei wendy werner will william wolfgang xavier yasmin yuki yusuf yvonne
  zainab zoe
`;

/** Those that often do, or are everyday words. */
export const WEAK_GIVEN_NAMES = `
  amber april ashley autumn bill brooke chase claude daisy dawn eve faith frank grace harry hazel holly hope iris
  ivy jack jade jasmine jordan joy june kelly lee leo lily max may molly morgan oscar penny poppy robin rose ruby
  sally summer taylor victoria violet
`;

/** Common surnames that no ending gives away. */
export const SURNAMES = `
  adams ahmed ali allen almeida bailey baker bakker bauer becker bell bennett berg bernard bianchi boer brown bruno
  byrne campbell carter castro chan chen choi clark clarke collins colombo cook cooper costa cruz davies davis diaz
  doe doyle dubois dupont durand edwards esposito evans ferrari ferreira fischer flores foster garcia gray green
  gupta hall harris hill huang hughes hussain ito james jones jong kaya kelly khan kim king klein koch kumar laurent
  lee lefebvre leroy lewis li lin liu marino martin meier meyer miller mitchell moore morales moreau moreno morgan
  morris mueller muller murphy murray nair nguyen novak nowak okafor oliveira ortiz park parker patel pereira petit
  phillips quinn rao reddy reed reyes ricci richter rivera roberts rogers romano romero rossi ruiz russo ryan santos
  sato schmidt schmitt schneider schroder schulz schwarz scott shah sharma silva singh smit smith sousa souza
  stewart sullivan suzuki tanaka taylor thomas torres tran turner visser vries wagner walker walsh wang ward weber
  white williams wolf wong wood wright wu yang yilmaz young zhang
`;

/** A name with one of these is a firm, whoever founded it. */
export const FIRM_WORDS = `
  ab academy accountants accounting ag agency aps architects associates association auto autos bank beauty books
  boutique box bros brothers builders bv cafe capital care cars center centre church cleaners clinic clothing cloud
  club co coffee college company consulting corp cosmetics dairy delivery design designs digital electrical
  engineering enterprises estates ev farm farms fashion finance financial fitness foods foundation fund furniture
  gallery garage garden gardens gbr global gmbh group gym hardware health heating holdings home homes hotel inc
  institute international jewellers jewelry kg lab labs landscaping law legal leisure library limited llc llp
  logistics ltd magazine maid management market media motors museum music network nv online opticians oy park
  partners partnership payments photography plc plumbing plus pool premium press print pro products properties pty
  publishing radio rentals repairs sa salon sarl sas school schule security service services shop sl society
  software sohn sohne solicitors solutions son sons spa sports srl storage store stores studio studios supplies
  supply systems tech technologies theater theatre tools trading travel trust tv university verein verlag wine wines
  works yoga
`;

/** Chains that go by a whole personal name. */
export const NAMED_CHAINS = `
# Any country
albert heijn
ann summers
ann taylor
ben jerrys
charles schwab
charles tyrwhitt
dan murphys
david jones
david lloyd
edward jones
eddie bauer
fred meyer
harvey norman
hugo boss
jenny craig
john deere
john hancock
john lewis
julian bakery
kate spade
laura ashley
leroy merlin
louis vuitton
marc jacobs
martha stewart
mary kay
michael kors
michael page
morgan stanley
paul smith
peter jones
robert dyas
robert half
thomas cook
tim hortons
tom tailor
tony roma*
warby parker
`;
