import { Refusal } from '../refusal.js';

const LONGEST_VALUE = 60;

/** Lower case, with plain digits, single spaces and plain hyphens. */
export function tidyTyped(text: string, examples: string): string {
  const trimmed = text.trim();
  if (trimmed === '') throw new Refusal(`Nothing was typed. ${examples}`);
  if (trimmed.length > LONGEST_VALUE) throw new Refusal(`That is over ${LONGEST_VALUE} characters long. ${examples}`);
  return trimmed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

export function refuseTyped(text: string, reason: string): never {
  throw new Refusal(`"${text.trim().replace(/[\s\p{C}]+/gu, ' ')}" ${reason}`);
}
