import { expect, test } from 'vitest';
import { layerFaults } from '../../scripts/layers.js';

test.each([
  ['policy/a.ts', "import type { Queries } from './database.js';"],
  ['readers/mail/a.ts', "import {\n  a,\n} from '../../ledger/a.js';"],
  ['actions/a.ts', "const { a } = await import(\n  '../decisions/a.js'\n);"],
  ['ledger/a.ts', "export * from '../main.js';"],
  ['bills/a.ts', "import '@prisma/client';"],
  ['app/a.ts', "import { CloudAdapter } from 'botbuilder';"],
  ['app/a.ts', "import { a } from '../support/a.js';"],
  ['helpers/a.ts', ''],
])('%s may not hold: %s', (path, source) => {
  expect(layerFaults(path, source)).toHaveLength(1);
});

test('imports up the list, within a layer and of a confined package in its home pass', () => {
  expect(
    layerFaults('surfaces/teams/a.ts', "import 'botbuilder';\nimport '../web/a.js';\nimport '../../values/a.js';"),
  ).toEqual([]);
  expect(layerFaults('main.ts', "await import('./app/serve.js');")).toEqual([]);
});
