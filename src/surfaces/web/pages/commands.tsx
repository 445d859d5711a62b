import { listedGroups } from '../../../commands/table.js';
import { billOptions, MOST_OPTIONS, partnersOf } from '../../../commands/bills/pick-bills.js';
import { billById, billName, listBills } from '../../../ledger/bills/bills.js';
import { listMembers } from '../../../ledger/members/members.js';
import type { CommandInput } from '../../../ports/card.js';
import { Refusal } from '../../../values/refusal.js';
import { commandsOpenTo, formFor } from '../forms/command-form.js';
import { Panel } from '../parts/card.js';
import { FormView } from '../parts/form.js';
import { billPath, commandPath, localPath } from '../paths.js';
import { parameterOf } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

export function commandsPage(visit: Visit): View {
  const allowed = new Set(commandsOpenTo(visit).map(({ name }) => name));
  const groups = listedGroups('web', visit.services.providers)
    .map(({ title, commands }) => ({ title, commands: commands.filter(({ name }) => allowed.has(name)) }))
    .filter(({ commands }) => commands.length > 0);
  const body = (
    <div class="tiles">
      {groups.map(({ title, commands }) => (
        <Panel title={title}>
          <ul class="list">
            {commands.map(({ name, summary }) => (
              <li>
                <div>
                  <a href={commandPath(name)}>{name}</a>
                  <p class="note">{summary}</p>
                </div>
              </li>
            ))}
          </ul>
        </Panel>
      ))}
    </div>
  );
  return { title: 'All commands', section: '/settings', lead: 'Whatever works in chat works here.', body };
}

/** A plain member may run these on nobody else, so their forms do not ask who. */
function aboutOneself({ member }: Visit, name: string): CommandInput {
  if (member.isAdmin) return {};
  if (name === 'member add') return { name: member.name, admin: false };
  return name === 'member remove' ? { member: member.id } : {};
}

export async function commandPage(visit: Visit, name: string): Promise<View> {
  const command = commandsOpenTo(visit).find((each) => each.name === name);
  if (!command) throw new Refusal('There is no such command.');
  const billId = 'bill' in command.input.shape ? parameterOf(visit, 'bill') : '';
  const bill = billId ? await billById(visit.ledger, visit.member, billId) : null;
  const members = (await listMembers(visit.ledger)).map((member) => member.name);
  const offered = bill
    ? await partnersOf(visit.ledger, visit.member, bill)
    : (await listBills(visit.ledger, visit.member, { all: true })).toSorted((a, b) => a.vendor.localeCompare(b.vendor));
  const bills = bill || offered.length <= MOST_OPTIONS ? await billOptions(visit.ledger, offered) : null;
  const form = formFor(command, { fixed: bill ? { bill: bill.id } : aboutOneself(visit, name), members, bills });
  const body = (
    <div class="card narrow">
      <FormView form={form} canGoBack />
    </div>
  );
  if (bill)
    return { title: billName(bill), lead: `${command.summary}.`, section: '/bills', from: billPath(bill.id), body };
  return { title: command.summary, from: localPath(parameterOf(visit, 'from') || '/commands'), body };
}
