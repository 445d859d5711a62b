import type { VNode } from 'preact';
import type { Diagnosis } from '../../../platform/setup/diagnosis.js';
import type { Question } from '../../../platform/setup/dialogue.js';
import type { Field } from '../../../ports/card.js';
import { Refusal } from '../../../values/refusal.js';
import { FieldView } from '../parts/form.js';
import { LineView } from '../parts/line.js';
import { PostForm } from '../parts/press.js';
import type { View } from '../parts/view.js';
import { setupPath } from '../paths.js';
import type { Visit } from '../site.js';
import type { Prompt, Said } from './page-dialogue.js';
import { dialogueKey, partOf } from './take-setup.js';

const section = '/connections';
const PATIENCE_MS = 8000;

function reportView({ name, state, detail }: Diagnosis): VNode {
  return (
    <p class={state === 'fault' ? 'problem' : `report ${state}`} role={state === 'fault' ? 'alert' : 'status'}>
      <strong>{name}:</strong> {detail}
    </p>
  );
}

/** A step indents what is to be copied. */
function saidView(said: Said): VNode | VNode[] {
  if ('lines' in said)
    return said.lines.map((line) => (line.startsWith('    ') ? <pre>{line.trim()}</pre> : <p>{line}</p>));
  const { copyable } = said;
  if (!copyable.startsWith('https://')) return <pre>{copyable}</pre>;
  return (
    <p>
      <LineView line={[{ link: copyable, label: `Open ${new URL(copyable).host}` }]} />
    </p>
  );
}

function fieldOf([name, { message: label, secret, optional, present }]: [string, Question]): Field {
  if (!secret) return { name, label, type: 'text', value: present ?? undefined, required: !optional };
  const hint = present
    ? 'Leave it empty to keep the one that you just gave'
    : 'It is stored sealed, and never shown again';
  return { name, label, type: 'secret', hint, required: !optional && !present };
}

function promptView(prompt: Prompt): VNode {
  const leave = (
    <a class="button" href={section}>
      Leave it for later
    </a>
  );
  if ('questions' in prompt) {
    return (
      <>
        {Object.entries(prompt.questions).map((question) => (
          <FieldView field={fieldOf(question)} />
        ))}
        <div class="buttons">
          <button class="button primary">Check and go on</button>
          {leave}
        </div>
      </>
    );
  }
  return (
    <>
      <strong>{prompt.message}</strong>
      <div class="buttons">
        {prompt.choices.map(([choice, label], index) => (
          <button class={index === 0 ? 'button primary' : 'button'} name="choice" value={choice}>
            {label}
          </button>
        ))}
        {leave}
      </div>
    </>
  );
}

/** The step in hand of a part that this browser is setting up. */
export async function setupPage(visit: Visit, name: string): Promise<View> {
  const part = partOf(visit, name);
  const dialogue = visit.site.dialogues.get(dialogueKey(visit, part));
  if (!dialogue) throw new Refusal(`${part.title} is not being set up just now. Begin under Connections.`);
  const page = { title: part.title, section, from: section } as const;
  const screen = await dialogue.screenWithin(PATIENCE_MS);
  if (!screen)
    return {
      ...page,
      lead: 'Your answer is being checked.',
      body: <progress aria-label="Checking" class="narrow" />,
      refresh: 1,
    };
  const { id, reports, said, prompt } = screen;
  const body = (
    <div class="card narrow">
      {reports.map(reportView)}
      {said.map(saidView)}
      {prompt ? (
        <PostForm action={setupPath(part.name)} class="form">
          <input type="hidden" name="_screen" value={id} />
          {promptView(prompt)}
        </PostForm>
      ) : (
        <div class="buttons">
          <a class="button primary" href={`${section}#${part.name}`}>
            Back to Connections
          </a>
        </div>
      )}
    </div>
  );
  return { ...page, body };
}
