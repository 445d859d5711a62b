import { LOCK_WAIT_MS } from './connection.js';
import { DatabaseFault } from './faults.js';

const LONGEST_WAIT_MS = 2 * LOCK_WAIT_MS;

function withinWait(turn: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void =>
      reject(new DatabaseFault('The ledger is locked by a write that has not ended. Try again.'));
    const timer = setTimeout(giveUp, LONGEST_WAIT_MS);
    // SQLite's queries are synchronous, so back-to-back writes would otherwise starve timers and requests.
    void turn.then(() => setImmediate(resolve)).finally(() => clearTimeout(timer));
  });
}

/** This process's writes, one at a time. The wait has a limit, so a write started inside another fails and frees both. */
export class WriteTurns {
  private last: Promise<void> = Promise.resolve();

  run<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.last;
    const result = withinWait(turn).then(work);
    this.last = Promise.allSettled([turn, result]).then(() => {});
    return result;
  }

  ended(): Promise<void> {
    return this.last;
  }
}
