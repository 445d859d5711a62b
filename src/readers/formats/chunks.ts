import { setImmediate as nextTurn } from 'node:timers/promises';

/** Gives the event loop a turn between chunks, so that a long file does not stall the service. */
export async function eachInChunks<T>(
  items: Iterable<T>,
  visit: (item: T, index: number) => void,
  chunkSize: number = 2000,
): Promise<void> {
  let index = 0;
  for (const item of items) {
    visit(item, index);
    index += 1;
    if (index % chunkSize === 0) await nextTurn();
  }
}

export async function mapInChunks<T, U>(items: Iterable<T>, change: (item: T, index: number) => U): Promise<U[]> {
  const results: U[] = [];
  await eachInChunks(items, (item, index) => results.push(change(item, index)));
  return results;
}

export function* slicesOf(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}
