import type { Config } from '../config/config.js';
import type { Setup } from './checked-answers.js';

/** One thing that is set up for the whole household, by the same steps in a terminal and on the page. */
export interface SetupPart {
  /** Stored with its answers, so it never changes. */
  name: string;
  title: string;
  /** What it is good for, in a sentence or two. */
  purpose: string;
  /** Where the environment sets any of these, the page leaves this part to it. */
  yieldsTo: readonly string[];
  needsPublicUrl?: boolean;
  isOn(config: Config): boolean;
  run(setup: Setup): Promise<void>;
}
