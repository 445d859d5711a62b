import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { importCycles, layerFaults } from './layers.js';
import { filesUnder, root } from './project.js';

const paths = filesUnder(join(root, 'src'))
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => /\.tsx?$/.test(path) && !path.startsWith('platform/generated/'));
const sources = new Map(paths.map((path) => [path, readFileSync(join(root, 'src', path), 'utf8')]));
const faults = [
  ...[...sources].flatMap(([path, source]) => layerFaults(path, source).map((fault) => `src/${path} ${fault}`)),
  ...importCycles(sources).map((cycle) => `These import each other: ${cycle.join(' > ')}`),
];
console.log(faults.join('\n') || `The imports of ${paths.length} files keep to their layers, with no cycle.`);
if (faults.length > 0) process.exitCode = 1;
