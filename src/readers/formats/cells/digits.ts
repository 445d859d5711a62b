// The zeros of Arabic, Persian, Devanagari, Bengali and Thai digits.
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

function plainDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  const zero = ZEROS.find((first) => code >= first && code < first + 10);
  return zero === undefined ? digit : String(code - zero);
}

/** A date or an amount in ASCII digits, marks and spaces. */
export function withPlainDigits(cell: string): string {
  if (!/[^ -~]/.test(cell)) return cell;
  return cell
    .normalize('NFKC')
    .replace(/[\u061c\u200b\u200e\u200f\u202a-\u202e]/g, '')
    .replace(/[−–—‐‑‒]/g, '-')
    .replace(/\p{Nd}/gu, plainDigit)
    .replaceAll('٫', '.')
    .replaceAll('٬', ',');
}
