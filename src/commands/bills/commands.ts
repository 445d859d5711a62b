import type { Command } from '../command.js';
import { replace } from './replace.js';
import { add } from './add.js';
import { corrections, merge, notABill, undo } from './corrections.js';
import { deadlines } from './deadlines.js';
import { edit } from './edit.js';
import { list, upcoming } from './list.js';
import { possible, confirm } from './possible.js';
import { show } from './show.js';

export const billCommands: Command[] = [
  upcoming,
  deadlines,
  list,
  show,
  add,
  edit,
  merge,
  replace,
  possible,
  confirm,
  notABill,
  corrections,
  undo,
];
