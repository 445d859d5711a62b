import { expect, test } from 'vitest';
import { addressOf, testHousehold } from '../../support/household.js';
import { receipts } from '../../support/vendor-mails.js';

test('corrections survive reading the mailbox again', async () => {
  const home = await testHousehold();
  for (const vendor of ['Streamly', 'Corner Shop'])
    for (const raw of receipts(vendor, '2026-02-25', 3, '15.49')) home.google.deliver(addressOf('Alex'), raw);
  await home.connect('Alex');
  await home.run('edit streamly --vendor Telly --amount 14.00 --notice P1M --category video --owner Sam');
  await home.run('not-a-bill corner');
  const corrected = await home.json('list --all');
  expect(corrected).toMatchObject([{ vendor: 'Telly', amountMinor: 1400, noticePeriod: 'P1M', owner: 'Sam' }]);

  await home.services.database.write(({ db }) => db.mail.updateMany({ data: { reader: 'older' } }));
  await home.run('mailbox reread');
  expect(await home.settle()).toEqual([]);
  expect(await home.db.mail.count({ where: { reader: { not: 'older' } } })).toBe(6);
  expect(await home.json('list --all')).toEqual(corrected);
  expect(await home.json('decisions')).toEqual([]);
});
