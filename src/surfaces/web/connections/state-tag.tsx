import type { VNode } from 'preact';

const STATES = { good: 'Working', bad: 'Needs attention', off: 'Not connected' };

export type State = keyof typeof STATES;

export function StateTag({ state, words }: { state: State; words?: string }): VNode {
  return <span class={`tag ${state}`}>{words ?? STATES[state]}</span>;
}
