import { EventEmitter, once } from 'node:events';

/** One message, form or tab, as people see it now. An update changes it in place. */
export interface Shown {
  /** `channel`, or the name of the only person who sees it. */
  to: string;
  kind: 'message' | 'ephemeral' | 'form' | 'dialog' | 'home';
  /** Its words, with a mention as `@Name` and each button as `[Label]`. */
  text: string;
  buttons: { label: string; payload: any }[];
  /** A form's fields, with what is filled in. */
  fields: Record<string, string | boolean>;
  /** What the form was last refused with. */
  error: string | null;
  /** As the product sent it. */
  raw: any;
}

/** What the stand-ins for Slack and Teams both do, so that one suite runs against either. */
export interface ChatDriver {
  surface: 'slack' | 'teams';
  env: Record<string, string>;
  faults: ChatFaults;
  /** What the platform would have refused as malformed. A test expects none. */
  rejected: string[];
  idOf(name: string): string;
  /** Stands for a mention in the text of a command. */
  mention(name: string): string;
  /** Names the running service, and waits until it can be reached. Call it again after a restart. */
  attach(serviceUrl: string): Promise<void>;
  /** Oldest first. */
  shownTo(to: string): Shown[];
  /** Waits for something with these words, and gives the latest. */
  waitFor(to: string, words: string | RegExp): Promise<Shown>;
  /** `/renewals TEXT` in the channel. Gives the private reply. */
  command(name: string, text: string): Promise<Shown>;
  /** A direct message to the bot. Gives its reply. */
  say(name: string, text: string): Promise<Shown>;
  upload(name: string, file: { name: string; content: string | Uint8Array }, text?: string): Promise<Shown>;
  /** Presses the button whose label starts with `label`, and returns once that is acknowledged. */
  press(name: string, shown: Shown, label: string, forge?: (press: any) => unknown): Promise<void>;
  /** Fills in a form and sends it. Gives the form with its `error`, or else the reply. */
  submit(name: string, form: Shown, answers: Record<string, string | boolean>): Promise<Shown>;
  /** Somebody deletes a message. */
  remove(shown: Shown): void;
  close(): Promise<void>;
}

/** A number is that status, with nothing done. `timeout` never answers. The last two act first. */
export type ChatFault = 429 | 500 | 503 | 'timeout' | 'lost_reply' | '500_after_acting';

export type ChatOperation = 'post' | 'update' | 'other';

export class ChatFaults {
  private planned: { operation: ChatOperation | '*'; fault: ChatFault; times: number }[] = [];
  private chooser: ((operation: ChatOperation) => ChatFault | null) | null = null;

  /** Spoils the next calls. `times` may be Infinity. */
  inject(operation: ChatOperation | '*', fault: ChatFault, times = 1) {
    this.planned.push({ operation, fault, times });
  }

  /** Asked on each call that has no planned fault: for seeded random faults. */
  choose(chooser: (operation: ChatOperation) => ChatFault | null) {
    this.chooser = chooser;
  }

  clear() {
    this.planned = [];
    this.chooser = null;
  }

  next(operation: ChatOperation): ChatFault | null {
    const plan = this.planned.find((each) => each.times > 0 && [operation, '*'].includes(each.operation));
    if (!plan) return this.chooser?.(operation) ?? null;
    plan.times--;
    return plan.fault;
  }
}

const PATIENCE_MS = 30_000;

/** Everything that a stand-in shows. */
export class Screen extends EventEmitter {
  all: Shown[] = [];

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  /** Adds it, or redraws `existing`. */
  draw(shown: Shown, existing?: Shown): Shown {
    const drawn = existing ? Object.assign(existing, shown) : shown;
    if (!existing) this.all.push(drawn);
    this.emit('drawn', drawn);
    return drawn;
  }

  remove(shown: Shown) {
    this.all = this.all.filter((each) => each !== shown);
  }

  shownTo(to: string) {
    return this.all.filter((shown) => shown.to === to);
  }

  async waitFor(to: string, words: string | RegExp): Promise<Shown> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const found = this.shownTo(to).findLast(({ text }) =>
        typeof words === 'string' ? text.includes(words) : words.test(text),
      );
      if (found) return found;
      await once(this, 'drawn', { signal }).catch(() => {
        const seen = this.shownTo(to).map(({ text }) => text);
        throw new Error(`${to} never saw ${words}, only:\n${seen.join('\n---\n')}`);
      });
    }
  }

  /** Does something, and gives the first thing that is then drawn and `matches`. */
  async after(act: () => Promise<unknown>, matches: (shown: Shown) => boolean): Promise<Shown> {
    const drawn: Shown[] = [];
    const keep = (shown: Shown) => {
      if (matches(shown)) drawn.push(shown);
    };
    this.on('drawn', keep);
    try {
      await act();
      const signal = AbortSignal.timeout(PATIENCE_MS);
      while (!drawn[0]) await once(this, 'drawn', { signal });
      return drawn[0];
    } finally {
      this.off('drawn', keep);
    }
  }
}

/** Where a card keeps a button under More, that is pressed first. */
export function throughMore(screen: Screen, press: ChatDriver['press']): ChatDriver['press'] {
  return async (name, shown, label, forge) => {
    const has = (each: Shown, start: string) => each.buttons.some((button) => button.label.startsWith(start));
    const isUnderMore = !has(shown, label) && has(shown, 'More');
    const holder = isUnderMore
      ? await screen.after(
          () => press(name, shown, 'More'),
          (each) => each.to === name && has(each, 'Details'),
        )
      : shown;
    return press(name, holder, label, forge);
  };
}

export function buttonOf(shown: Shown, label: string) {
  const button = shown.buttons.find((each) => each.label.startsWith(label));
  if (!button) throw new Error(`No "${label}" button on:\n${shown.text}`);
  return button.payload;
}
