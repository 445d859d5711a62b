import { redact } from '../redact.js';
import { messageOf } from '../../values/refusal.js';

export interface Diagnosis {
  name: string;
  /** A warning is something that may be meant, such as having no chat. */
  state: 'ok' | 'warning' | 'fault';
  /** What was found and, unless that is fine, how to mend it. */
  detail: string;
}

function diagnosed(state: Diagnosis['state']): (name: string, detail: string) => Diagnosis {
  return (name, detail) => ({ name, state, detail: redact(detail) });
}

export const fine = diagnosed('ok');
export const warning = diagnosed('warning');
export const fault = diagnosed('fault');

/** What is thrown becomes a fault, so that one broken part hides no other. */
export async function examine(
  name: string,
  look: () => Diagnosis | Diagnosis[] | Promise<Diagnosis | Diagnosis[]>,
): Promise<Diagnosis[]> {
  try {
    return [await look()].flat();
  } catch (error) {
    return [fault(name, messageOf(error))];
  }
}
