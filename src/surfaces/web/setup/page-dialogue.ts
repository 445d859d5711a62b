import { EventEmitter, once } from 'node:events';
import { newId } from '../../../platform/ids.js';
import type { Diagnosis } from '../../../platform/setup/diagnosis.js';
import { answerTo, objectionTo, type Dialogue, type Question } from '../../../platform/setup/dialogue.js';

export type Said = { lines: string[] } | { copyable: string };
export type Prompt = { questions: Record<string, Question> } | { message: string; choices: [string, string][] };

export interface Screen {
  /** A form sends it back, so that an answer never lands on a later question. */
  id: string;
  /** What came of the last answer. */
  reports: Diagnosis[];
  said: Said[];
  /** Null at the end. */
  prompt: Prompt | null;
}

/** Runs the steps of `renewals setup` a page at a time. One that is left unanswered is simply dropped. */
export class PageDialogue implements Dialogue {
  /** Null while an answer is being checked. */
  private screen: Screen | null = null;
  private reports: Diagnosis[] = [];
  private said: Said[] = [];
  private saidBefore: Said[] = [];
  /** By variable, since a fault names that and the form does not. */
  private readonly labels = new Map<string, string>();
  private readonly events = new EventEmitter();

  step(): void {}

  say(...lines: string[]): void {
    this.said.push({ lines });
  }

  show(copyable: string): void {
    this.said.push({ copyable });
  }

  report(diagnosis: Diagnosis): void {
    const detail = diagnosis.detail.replace(/\b[A-Z]+(?:_[A-Z]+)+\b/g, (name) => this.labels.get(name) ?? name);
    this.reports.push({ ...diagnosis, detail });
  }

  async askTogether(given: Record<string, Question>): Promise<Record<string, string>> {
    for (const [name, { message }] of Object.entries(given)) this.labels.set(name, `"${message}"`);
    for (let questions = given; ;) {
      const sent = await this.put({ questions });
      const answered = Object.entries(questions).map(([name, question]) => {
        const answer = answerTo(question, sent.get(name) ?? '');
        return { name, question, answer, objection: objectionTo(question, answer) };
      });
      if (answered.every(({ objection }) => !objection))
        return Object.fromEntries(answered.map(({ name, answer }) => [name, answer]));
      for (const { question, objection } of answered)
        if (objection) this.reports.push({ name: question.message, state: 'fault', detail: objection });
      // What was refused may be a secret in the wrong field, so it is not drawn again.
      questions = Object.fromEntries(
        answered.map(({ name, question, answer, objection }) => [
          name,
          { ...question, present: objection ? null : answer },
        ]),
      );
    }
  }

  async ask(question: Question): Promise<string> {
    return (await this.askTogether({ answer: question }))['answer'] ?? '';
  }

  async confirm(message: string): Promise<boolean> {
    return (
      (await this.choose(message, [
        ['yes', 'Yes'],
        ['no', 'No'],
      ])) === 'yes'
    );
  }

  async choose<Choice extends string>(message: string, choices: [Choice, string][]): Promise<Choice> {
    for (;;) {
      const sent = await this.put({ message, choices });
      const chosen = choices.find(([choice]) => choice === sent.get('choice'));
      if (chosen) return chosen[0];
    }
  }

  end(): void {
    this.draw(null);
  }

  /** Null if the check in hand takes longer than that. */
  async screenWithin(ms: number): Promise<Screen | null> {
    if (!this.screen) await once(this.events, 'screen', { signal: AbortSignal.timeout(ms) }).catch(() => null);
    return this.screen;
  }

  /** A form that is sent twice counts once. */
  take(sent: URLSearchParams): void {
    if (!this.screen?.prompt || sent.get('_screen') !== this.screen.id) return;
    this.screen = null;
    this.events.emit('answer', sent);
  }

  private draw(prompt: Prompt | null): void {
    // A question that is asked again keeps the instructions that came with it.
    const said = this.said.length === 0 && prompt ? this.saidBefore : this.said;
    this.screen = { id: newId(), reports: this.reports, said, prompt };
    [this.reports, this.said, this.saidBefore] = [[], [], said];
    this.events.emit('screen');
  }

  private put(prompt: Prompt): Promise<URLSearchParams> {
    const answer = new Promise<URLSearchParams>((resolve) => this.events.once('answer', resolve));
    this.draw(prompt);
    return answer;
  }
}
