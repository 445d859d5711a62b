import type { Command } from '../command.js';
import { budget } from '../totals/budget.js';
import { memberBills } from './member-bills.js';
import { rename } from './member-rename.js';
import { demote, promote } from './admins.js';
import { assign } from './assign.js';
import { away, back } from './away.js';
import { lend } from './lend.js';
import { addMember } from './member-add.js';
import { remove } from './member-remove.js';
import { unlink } from './member-unlink.js';
import { members } from './members.js';
import { owes } from './owes.js';
import { search } from './search.js';
import { setSetting, settings } from './settings.js';
import { changeSettings } from './settings-form.js';
import { split } from './split.js';
import { totals } from '../totals/totals.js';

export const householdCommands: Command[] = [
  search,
  totals,
  budget,
  assign,
  lend,
  split,
  owes,
  away,
  back,
  members,
  addMember,
  rename,
  unlink,
  promote,
  demote,
  memberBills,
  remove,
  settings,
  setSetting,
  changeSettings,
];
