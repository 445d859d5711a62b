import { expect, it } from 'vitest';
import { forThePage } from '../../../src/surfaces/web/upload/page-wording.js';
import { buttonsOf } from '../../support/recording-chat.js';

it('says on each undo button what it takes back', () => {
  const mails = ['a.eml', 'b.eml', 'c.mbox'].map((file) => ({ file, importId: 'mail' }));
  const card = forThePage({ title: 'Imported', blocks: [] }, [...mails, { file: 'bank.csv', importId: 'bank' }]);
  expect(buttonsOf(card).map(({ label, press }) => [label, press.input['id']])).toEqual([
    ['Undo all 3 mail files', 'mail'],
    ['Undo bank.csv', 'bank'],
  ]);
});
