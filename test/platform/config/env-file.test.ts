import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEnvFile, writeEnvFile } from '../../../src/platform/config/env-file.js';
import { testFolder } from '../../support/database.js';

import fc from 'fast-check';

test('only the named variables change, wherever and however often they stand', () => {
  const file = join(testFolder(), '.env');
  writeFileSync(file, '# A=comment\nexport A = old # why\nKEY="one\nA=inside\n"\r\nA=again\nGONE=\'x\ny\'\nLAST=1');
  writeEnvFile(file, { A: 'new', GONE: null, ABSENT: null, ADDED: 'a b#c' });
  expect(readFileSync(file, 'utf8')).toBe(`# A=comment\nA=new\nKEY="one\nA=inside\n"\r\nLAST=1\nADDED='a b#c'\n`);
});

test('a value is read back as it was written', () => {
  const file = join(testFolder(), '.env');
  const values = fc.string({ unit: fc.constantFrom(...'an#$"\'\\ =é'.split('')), minLength: 1 });
  fc.assert(
    fc.property(values, (value) => {
      writeEnvFile(file, { VALUE: value, NEXT: 'kept' });
      expect(readEnvFile(file)).toEqual({ VALUE: value, NEXT: 'kept' });
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(() => writeEnvFile(file, { VALUE: 'a\nB=1' })).toThrow('cannot keep');
});
