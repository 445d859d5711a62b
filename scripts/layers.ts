import { posix } from 'node:path';

/** A folder of src/ may import itself and those before it. */
const LAYERS =
  'values bills policy readers platform ports providers ledger cards outbox actions review decisions intake household reports commands surfaces app'.split(
    ' ',
  );

/** Packages that only one folder may import. */
const CONFINED: [RegExp, string][] = [
  [/^(@prisma\/|(better-sqlite3(-13)?|pg|pg-boss)($|\/))/, 'platform/'],
  [/^bot(builder|framework)/, 'surfaces/teams/'],
];

const IMPORT = /(?:^(?:import|export|\}) (?:[^'"\n]* )?from |^import |\b(?:import|require)\(\s*)['"]([^'"\n]+)['"]/gm;

/** A file at the top of src/ is an entry point, below every layer. */
function depthOf(path: string): number {
  return path.includes('/') ? LAYERS.indexOf(path.split('/')[0] ?? '') : LAYERS.length;
}

/** What is wrong with the imports of one file, whose path is relative to src/. Imports of types count too. */
export function layerFaults(path: string, source: string): string[] {
  if (depthOf(path) < 0) return ['is in a folder that scripts/layers.ts does not list'];
  return [...source.matchAll(IMPORT)].flatMap(([, target = '']) => {
    if (!target.startsWith('.')) {
      const home = CONFINED.find(([pattern]) => pattern.test(target))?.[1];
      return home && !path.startsWith(home) ? [`imports ${target}, which belongs in src/${home}`] : [];
    }
    const resolved = posix.join(posix.dirname(path), target);
    if (resolved.startsWith('../'))
      return resolved === '../package.json' ? [] : [`imports ${target}, which is outside src/`];
    return depthOf(resolved) > depthOf(path) ? [`imports ${resolved}, which is in a later layer`] : [];
  });
}
