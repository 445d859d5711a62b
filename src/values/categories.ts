import { foldText, wordsOf } from './catalogue/spelling.js';

/** The categories that the catalogue uses. Members may type others. */
export const CATEGORIES = [
  'video',
  'music',
  'books',
  'news',
  'gaming',
  'storage',
  'software',
  'ai',
  'security',
  'hosting',
  'domain',
  'phone',
  'internet',
  'utility',
  'insurance',
  'licence',
  'tax',
  'housing',
  'fitness',
  'health',
  'food',
  'shopping',
  'transport',
  'education',
  'dating',
  'finance',
  'donation',
] as const;

export type Category = (typeof CATEGORIES)[number];

// Left out on purpose: households hold several video, news, game or software subscriptions for their different
// content, and a phone, a gym or a policy for each person.
const INTERCHANGEABLE: ReadonlySet<string> = new Set<Category>(['music', 'storage', 'ai']);

// "Autoversicherung" and "zorgverzekering" hold their stem inside a longer word.
const ESSENTIAL_STEMS =
  /insur|assuran|assicura|versicherung|verzekering|forsakring|forsikring|ubezpiecz|utilit|electri|energ|licen[cs]|lizenz|rundfunk|mortgage|hypothe/;
const ESSENTIAL_WORDS = new Set(
  `domain domains domaine dominio domein dns registrar gas gaz water sewer sewage sewerage power heat heating oil waste trash
   garbage refuse strom wasser heizung eau agua luz luce acqua stroom policy policies cover coverage seguro seguros mutuelle
   krankenkasse permit permits tax taxes rates housing rent miete loyer huur phone phones mobile cell cellphone telephone
   landline telecom telecoms internet broadband fibre fiber wifi isp`.split(/\s+/),
);

/** Whether a second service of this category is likely to be one too many. */
export function doesTheSameJob(category: string | null): boolean {
  return INTERCHANGEABLE.has(foldText(category ?? '').trim());
}

/** Whether losing it does harm that signing up again cannot mend (cover, supply, a name, a number, a home). */
export function isEssential(category: string | null): boolean {
  const folded = foldText(category ?? '');
  return ESSENTIAL_STEMS.test(folded) || wordsOf(folded).some((word) => ESSENTIAL_WORDS.has(word));
}
