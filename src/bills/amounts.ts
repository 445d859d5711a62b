// The highest sales tax or VAT in use is 27%.
const MOST_TAX = 0.275;

/** The larger over the smaller: 1 where they are equal. */
export function ratioOf(a: number, b: number): number {
  return a === b ? 1 : Math.max(a, b) / Math.min(a, b);
}

/** Whether `paid` is `listed`, with or without a tax on top. */
export function isListedPlusTax(listed: number, paid: number): boolean {
  return paid >= listed && paid <= listed * (1 + MOST_TAX);
}
