import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { BillFields } from '../../../bills/instructions.js';
import { reasonToStartPrivate } from '../../../bills/discretion/starts-private.js';
import { beginsWithName } from '../../../bills/vendor-groups.js';
import { bestOf } from '../../../bills/lists.js';
import { billName, findBill, listBills, possibleBills } from '../../../ledger/bills/bills.js';
import { addBillByHand, recordInstruction } from '../../../ledger/evidence/instructions.js';
import { writeLedger, type Ledger } from '../../../ledger/ledger.js';
import type { Services } from '../../../ledger/services.js';
import { newId } from '../../../platform/ids.js';
import type { BillSummary } from '../../../policy/bill-summary.js';
import { describeLength } from '../../../values/cadence.js';
import { foldText, wordsOf } from '../../../values/catalogue/spelling.js';
import { Refusal } from '../../../values/refusal.js';
import { vendorKey } from '../../../values/vendor-names.js';
import { helpedByModel } from '../../model/contract-terms.js';
import { beginImport, completeImport, filesSourceOf } from '../import-record.js';
import type { ImportOptions, ImportResult } from '../import-result.js';
import type { OpenContract } from './open-contract.js';

const HEAD_LENGTH = 600;

function spaced(text: string): string {
  return ` ${wordsOf(foldText(text)).join(' ')} `;
}

/** The bill that the member named, or else the one whose vendor the contract is with. */
async function billOf(
  ledger: Ledger,
  { vendor, party, text, price, accountRef }: OpenContract,
  options: ImportOptions,
): Promise<BillSummary | undefined> {
  const { member, isPrivate } = options;
  if (options.bill) return findBill(ledger, member, options.bill);
  const bills = [...(await listBills(ledger, member)), ...(await possibleBills(ledger, member.id))];
  const head = spaced(party ?? text.slice(0, HEAD_LENGTH));
  return bestOf(bills, (bill) => {
    const isNamed = (vendor !== null && bill.vendorKey === vendorKey(vendor)) || head.includes(spaced(bill.vendor));
    // A bank writes the purpose after the name.
    const isSpelledOut = party !== null && bill.accountId !== null && beginsWithName(bill.vendorKey, vendorKey(party));
    if ((!isNamed && !isSpelledOut) || (isPrivate && !bill.isPrivate)) return null;
    const isPriced = [price?.amountMinor, price?.yearlyMinor].includes(bill.amountMinor ?? 0);
    return (
      8 * Number(isNamed) +
      4 * Number(accountRef !== null && accountRef === bill.accountRef) +
      2 * Number(isPriced) +
      Number(bill.ownerId === member.id)
    );
  });
}

function newBillFields({ vendor, price, seats, terms }: OpenContract): BillFields & { vendor: string } {
  if (!vendor) throw new Refusal('It is a contract, but I cannot tell with whom. Name its bill with --bill.');
  const { amountMinor = 0, currency = '', interval, yearlyMinor } = price ?? {};
  const priced = price && {
    price: { amountMinor, currency },
    interval,
    yearlyMinor,
    seats: seats ?? undefined,
    nextDate: terms.termStart,
  };
  return { vendor, ...priced, lead: null };
}

function remarkOn({ terms: { noticePeriod, otherNoticePeriod } }: OpenContract, name: string): string {
  const kept = `It is kept with ${name}.`;
  if (!noticePeriod) return `${kept} I found no notice period in it. If it has one, edit the bill's term.`;
  if (!otherNoticePeriod) return `${kept} Its notice period is ${describeLength(noticePeriod)}.`;
  const both = `${describeLength(noticePeriod)} and ${describeLength(otherNoticePeriod)}`;
  return `${kept} It states two notice periods, ${both}. The longer counts until you say which holds.`;
}

/** Its terms become an instruction of the member's, so they are under the bill's privacy and go with an undo. */
export async function importContract(
  services: Services,
  file: string,
  read: OpenContract,
  options: ImportOptions,
): Promise<ImportResult> {
  const { member } = options;
  const contract = { ...read, ...(await helpedByModel(services, read.text, read)) };
  const { terms, quotes, bytes } = contract;
  const hash = createHash('sha256').update(bytes).digest('hex');
  return writeLedger(services, async (writing) => {
    const { db, today } = writing;
    const bill = await billOf(writing, contract, options);
    if (bill && bill.ownerId !== member.id && !member.isAdmin)
      throw new Refusal(`Only its owner or an admin can give ${bill.vendor} a contract.`);
    if (bill && options.isPrivate && !bill.isPrivate)
      throw new Refusal(`${bill.vendor} is shared, and its contract would be too. Make it private first.`);
    const result = { file, kind: 'contract', read: 1 } as const;
    if (bill && (await db.document.count({ where: { billId: bill.id, hash } })) > 0)
      return { ...result, added: 0, importId: null };

    const source = await filesSourceOf(writing, options);
    const batchId = newId();
    const importId = await beginImport(writing, { sourceId: source.id, memberId: member.id, fileName: file, batchId });
    const author = { memberId: member.id, importId };
    const fields = bill ?? newBillFields(contract);
    const isPrivate = options.isPrivate === true || reasonToStartPrivate(fields) !== null;
    const billId =
      bill?.id ??
      (await addBillByHand(
        writing,
        { ownerId: member.id, isPrivate, fields: newBillFields(contract), isFromContract: true },
        author,
      ));
    const stated = {
      ...(terms.noticePeriod && { otherNoticePeriod: null }),
      ...terms,
      accountRef: contract.accountRef ?? undefined,
    };
    await recordInstruction(writing, billId, { kind: 'contract', fields: stated, quotes }, author);
    const name = basename(file).slice(0, 120);
    await db.document.create({
      data: { id: newId(), billId, importId, name, hash, content: bytes.toString('base64'), addedOn: today },
    });
    await completeImport(writing, importId, { itemCount: 1 });
    return {
      ...result,
      added: 1,
      importId: batchId,
      remarks: [remarkOn(contract, bill ? billName(bill) : fields.vendor)],
    };
  });
}
