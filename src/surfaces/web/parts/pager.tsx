import type { VNode } from 'preact';
import type { Paging } from '../pages/query.js';

export function Pager({ page, pages, pathTo }: Paging & { pathTo: (page: number) => string }): VNode | null {
  if (pages === 1) return null;
  return (
    <nav class="buttons pager" aria-label="Pages">
      <span class="note">
        Page {page} of {pages}
      </span>
      {page > 1 && (
        <a class="button" rel="prev" href={pathTo(page - 1)}>
          Previous
        </a>
      )}
      {page < pages && (
        <a class="button" rel="next" href={pathTo(page + 1)}>
          Next
        </a>
      )}
    </nav>
  );
}
