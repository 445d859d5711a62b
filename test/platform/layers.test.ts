import { expect, test } from 'vitest';
import { importCycles, layerFaults } from '../../scripts/layers.js';

test.each([
  ['policy/a.ts', "import type { Queries } from '../platform/database.js';"],
  ['readers/mail/a.ts', "import {\n  a,\n} from '../../ledger/a.js';"],
  ['actions/a.ts', "const { a } = await import(\n  '../decisions/a.js'\n);"],
  ['ledger/a.ts', "export * from '../main.js';"],
  ['bills/a.ts', "import '@prisma/client';"],
  ['app/a.ts', "import { CloudAdapter } from 'botbuilder';"],
  ['app/a.ts', "import { a } from '../../test/support/a.js';"],
  ['intake/a.ts', "import type { A } from '../providers/google/a.js';"],
  ['intake/a.ts', "import '../providers/shared.js';"],
  ['providers/imap/a.ts', "import '../google/a.js';"],
  ['helpers/a.ts', ''],
])('%s may not hold: %s', (path, source) => {
  expect(layerFaults(path, source)).toHaveLength(1);
});

test('imports up the list, within a layer and of a confined package in its home pass', () => {
  expect(
    layerFaults('surfaces/teams/a.ts', "import 'botbuilder';\nimport '../web/a.js';\nimport '../../values/a.js';"),
  ).toEqual([]);
  expect(layerFaults('providers/imap/b/a.ts', "import '../a.js';\nimport '../../shared.js';")).toEqual([]);
  expect(layerFaults('app/a.ts', "import '../providers/imap/a.js';")).toEqual([]);
  expect(layerFaults('main.ts', "await import('./app/serve.js');")).toEqual([]);
});

test('a ring of imports is found, through types and late imports too, and two ways to one file are no ring', () => {
  const files = new Map([
    ['a.ts', "import './b.js';\nimport './in/c.js';"],
    ['b.ts', "await import('./in/c.js');"],
    ['in/c.tsx', ''],
  ]);
  expect(importCycles(files)).toEqual([]);
  files.set('in/c.tsx', "import type { A } from '../a.js';");
  expect(importCycles(files)).toEqual([['a.ts', 'b.ts', 'in/c.tsx', 'a.ts']]);
});
