import { posix } from 'node:path';

/** A folder of src/ may import itself and those before it. */
const LAYERS =
  'values bills policy talk readers platform ports providers ledger cards outbox actions review decisions intake household reports commands surfaces app'.split(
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

/** A file at the top of providers/ is shared by them all. */
function mayUseProvider(path: string, target: string): boolean {
  const home = /^providers\/(?:[^/]+\/)?/.exec(target)?.[0] ?? '';
  return path.startsWith('app/') || path.startsWith(home);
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
    if (resolved.startsWith('providers/') && !mayUseProvider(path, resolved))
      return [`imports ${resolved}, which only app/ and that provider may`];
    return depthOf(resolved) > depthOf(path) ? [`imports ${resolved}, which is in a later layer`] : [];
  });
}

/** Each ring of files that import each other, types included. `sources` holds every file by its path in src/. */
export function importCycles(sources: ReadonlyMap<string, string>): string[][] {
  const pathOf = new Map([...sources.keys()].map((path) => [path.replace(/\.tsx?$/, '.js'), path]));
  const cycles: string[][] = [];
  const seen = new Set<string>();
  function visit(path: string, trail: string[]): void {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path]);
    if (seen.has(path)) return;
    seen.add(path);
    const targets = new Set([...(sources.get(path) ?? '').matchAll(IMPORT)].map(([, target = '']) => target));
    for (const target of targets) {
      const imported = target.startsWith('.') && pathOf.get(posix.join(posix.dirname(path), target));
      if (imported) visit(imported, [...trail, path]);
    }
  }
  for (const path of sources.keys()) visit(path, []);
  return cycles;
}
