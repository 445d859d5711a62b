import type { Notice } from '../../../values/notice.js';
import type { Letter } from '../mail.js';

export interface ModelRequest {
  homeCurrency: string;
  /** The built-in reader is in doubt, so this mail has the first claim on the cap. */
  isDoubtful: boolean;
}

/** A language model that reads a letter. Nothing it returns is used before it has been found in the letter. */
export interface ModelReader {
  /** Name and version, kept with each notice. */
  name: string;
  /**
   * Null means "carry on with the built-in reading": the cap is reached, or the reply was refused, cut off or unusable.
   * A throw means "not now": the mail waits and is tried again.
   */
  read(letter: Letter, options: ModelRequest): Promise<Notice[] | null>;
}
