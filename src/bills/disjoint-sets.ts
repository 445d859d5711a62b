import { groupBy } from './lists.js';

/** The sets that result when all items of each link belong together, in the order they were first named. */
export function connect<T>(links: Iterable<readonly T[]>): T[][] {
  const parents = new Map<T, T>();
  const rootOf = (item: T): T => {
    let root = item;
    for (let parent = parents.get(root); parent !== undefined && parent !== root; parent = parents.get(root)) {
      const grandparent = parents.get(parent) ?? parent;
      parents.set(root, grandparent);
      root = grandparent;
    }
    return root;
  };
  for (const link of links) {
    for (const item of link) {
      if (!parents.has(item)) parents.set(item, item);
      parents.set(rootOf(item), rootOf(link[0] ?? item));
    }
  }
  return [...groupBy(parents.keys(), rootOf).values()];
}
