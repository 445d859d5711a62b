/** A member, as much as a surface needs to mention or message them. */
export interface Person {
  id: string;
  name: string;
  slackId: string | null;
  teamsId: string | null;
}

/** Every string is literal text. A renderer must never let one become markup, a mention or a link. */
export type Span = string | { strong: string } | { mention: Person } | { link: string; label: string };

export type Line = Span[];

export type CommandInput = Record<string, string | number | boolean | string[]>;

/** A run of a command from the table. It carries no authority: the server judges whoever pressed. */
export interface Press {
  command: string;
  input: CommandInput;
}

export interface Button {
  label: string;
  press: Press;
  style?: 'primary' | 'danger';
  /** The command answers with a form. Teams must know that when it draws the button. */
  opensForm?: boolean;
}

export type Block =
  /** `billId` marks a part of a list, which goes if that bill turns private. */
  | { type: 'text'; line: Line; billId?: string }
  | { type: 'heading'; text: string }
  /** Small print. */
  | { type: 'note'; line: Line }
  /** Somebody else's words, or a drafted mail. Line breaks are kept. */
  | { type: 'quote'; text: string }
  | { type: 'facts'; facts: { label: string; value: Line }[] }
  /** The first cell names the row. A row's button is left out in a terminal. */
  | { type: 'table'; columns: string[]; rows: { cells: string[]; button?: Button; billId?: string }[] }
  | { type: 'buttons'; buttons: Button[] };

/** What the product says, on any surface. */
export interface Card {
  title: string;
  blocks: Block[];
}

/** What a card says of one finding. */
export interface FindingText {
  headline: string;
  detail: string;
}

export interface Field {
  name: string;
  label: string;
  /** Only the page is ever given a `secret` field, and it never draws one's value. */
  type: 'text' | 'long_text' | 'secret' | 'date' | 'select' | 'checkbox';
  value?: string;
  hint?: string;
  required?: boolean;
  options?: { value: string; label: string }[];
}

/** Submitting runs `press`, with each field that is not empty added to its input. A checkbox gives a boolean. See also `sendingChangesOnly`. */
export interface Form {
  title: string;
  intro?: Line;
  fields: Field[];
  submitLabel: string;
  press: Press;
}
