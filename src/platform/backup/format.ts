import { z } from 'zod';

/**
 * A backup is gzipped JSON, one value a line: a header, then each table's heading followed by its rows as arrays, and
 * last the SHA-256 of every line before it.
 */
export const FORMAT = 'renewals-backup';

/** Of the layout above. What the tables hold is told by the header's migrations. */
export const FORMAT_VERSION = 1;

export const anyHeader = z.object({ format: z.literal(FORMAT), version: z.number() });

export const header = anyHeader.extend({
  release: z.string().max(100),
  madeAt: z.iso.datetime(),
  /** Marks the day's automatic backup, which alone may be thinned out. */
  dailyOn: z.string().max(10).optional(),
  migrations: z.array(z.string().max(255)).min(1),
});

export type Header = z.output<typeof header>;

export const heading = z.object({ table: z.string().max(100), columns: z.array(z.string().max(100)).min(1) });

export const ending = z.object({ sha256: z.string() });
