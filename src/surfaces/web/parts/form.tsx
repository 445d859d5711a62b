import type { VNode } from 'preact';
import { useContext, useId } from 'preact/hooks';
import type { Field, Form } from '../../../ports/card.js';
import { FormContext } from './form-context.js';
import { LineView } from './line.js';
import { PostForm } from './press.js';

function control(field: Field, id: string): VNode {
  const { name, type, value, required, options = [], hint } = field;
  const common = { id, name, required, 'aria-describedby': hint && `${id}-hint` };
  if (type === 'checkbox') return <input {...common} type="checkbox" value="true" checked={value === 'true'} />;
  if (type === 'long_text') return <textarea {...common} rows={12} value={value} />;
  if (type === 'secret') return <input {...common} type="password" autocomplete="off" />;
  if (type === 'date') return <input {...common} type="date" value={value} />;
  if (type === 'text') return <input {...common} type="text" value={value} autocomplete="off" />;
  return (
    <select {...common}>
      {!value && <option value="">{required ? 'Choose…' : 'Not given'}</option>}
      {options.map((option) => (
        <option value={option.value} selected={option.value === value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function FieldView({ field }: { field: Field }): VNode {
  const id = useId();
  return (
    <div class={`field ${field.type}`}>
      <label for={id}>{field.label}</label>
      {control(field, id)}
      {field.hint && (
        <p class="note" id={`${id}-hint`}>
          {field.hint}
        </p>
      )}
    </div>
  );
}

interface FormProps {
  form: Form;
  /** What was sent, and why it was refused. */
  typed?: URLSearchParams;
  problem?: string;
  canGoBack?: boolean;
}

export function FormView({ form, typed, problem, canGoBack }: FormProps): VNode {
  const { from } = useContext(FormContext);
  return (
    <PostForm class="form">
      <input type="hidden" name="_form" value={JSON.stringify(form)} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {form.intro && (
        <p>
          <LineView line={form.intro} />
        </p>
      )}
      {form.fields.map((field) => (
        <FieldView field={typed ? { ...field, value: typed.get(field.name) ?? undefined } : field} />
      ))}
      <div class="buttons">
        <button class="button primary">{form.submitLabel}</button>
        {canGoBack && (
          <a class="button" href={from}>
            Go back
          </a>
        )}
      </div>
    </PostForm>
  );
}
