import type { Command } from '../command.js';
import { always, decide } from './decide.js';
import { decisions } from './list.js';
import { more, chooseDay } from './more.js';
import { preview, reword } from './preview.js';
import { requestCommands, stop } from './requests.js';

export const decisionCommands: Command[] = [
  decisions,
  decide,
  more,
  chooseDay,
  always,
  ...requestCommands,
  preview,
  reword,
  stop,
];
