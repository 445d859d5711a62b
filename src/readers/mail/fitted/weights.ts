import { WordLists } from '../../../values/word-lists.js';
import { eachFeature, type Features } from './features.js';

/** One way to read something. Its features are weighed by each of its lists. */
export interface Option<T> {
  value: T;
  /** Options that come to the same, as two mentions of one price do, have the same key. */
  key: string | null;
  lists: readonly string[];
  features: Features;
  /** Added to what the weights give. */
  lead?: number;
}

/** The key that is likeliest over all its options, and the best option that has it. */
export function likeliest<T extends { key: string | null }>(
  options: readonly T[],
  scores: readonly number[],
): T | undefined {
  const highest = Math.max(...scores);
  const chances = new Map<string | null, number>();
  const ranked = options.map((option, at) => ({ option, chance: Math.exp((scores[at] ?? 0) - highest) }));
  for (const { option, chance } of ranked) chances.set(option.key, (chances.get(option.key) ?? 0) + chance);
  const together = ({ option }: { option: T }): number => chances.get(option.key) ?? 0;
  return ranked.toSorted((a, b) => together(b) - together(a) || b.chance - a.chance)[0]?.option;
}

/** An object's keys are copies. A Map's would be slices of the file, which keep all of it alive and are slow to compare. */
type Dictionary<T> = Partial<Record<string, T>>;

interface Table {
  lists: string[];
  /** By a feature's name and value, where its weights start. It has one for each list. */
  rows: Dictionary<Dictionary<number>>;
  weights: Float64Array;
}

function readTable(file: URL): Table {
  const written = new WordLists(file);
  const lists = written.names;
  const rows: Table['rows'] = Object.create(null);
  const weights: number[] = [];
  for (const [column, list] of lists.entries()) {
    for (const line of written.list(list)) {
      const [, weight, name = '', value = ''] = /^(\S+) (\w+)(?:: (.*))?$/.exec(line) ?? [];
      const values: Dictionary<number> = (rows[name] ??= Object.create(null));
      const row = (values[value] ??= weights.push(...lists.map(() => 0)) - lists.length);
      weights[row + column] = Number(weight);
    }
  }
  return { lists, rows, weights: Float64Array.from(weights) };
}

/** A file of weights/, which `npm run fit` writes. It is read when first asked. */
export class Weights {
  readonly file: URL;
  #table: Table | undefined;

  constructor(name: string) {
    this.file = new URL(`weights/${name}.txt`, import.meta.url);
  }

  /** What the features come to in each list. */
  sums(features: Features): Partial<Record<string, number>> {
    const { lists, rows, weights } = (this.#table ??= readTable(this.file));
    const sums = lists.map(() => 0);
    eachFeature(features, (name, values, share) => {
      const rowOf = rows[name];
      if (!rowOf) return;
      for (const value of values) {
        const row = rowOf[value];
        if (row === undefined) continue;
        for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] ?? 0) + share * (weights[row + at] ?? 0);
      }
    });
    return Object.fromEntries(lists.map((list, at) => [list, sums[at]]));
  }

  choose<T>(options: readonly Option<T>[]): T | undefined {
    const distinct = [...new Set(options.map(({ features }) => features))];
    const sums = new Map(distinct.map((features) => [features, this.sums(features)]));
    const scores = options.map(({ lists, features, lead = 0 }) =>
      lists.reduce((sum, list) => sum + (sums.get(features)?.[list] ?? 0), lead),
    );
    return likeliest(options, scores)?.value;
  }
}
