import type { Prisma } from '../generated/sqlite/client.js';
import type { Enqueue } from '../jobs/job.js';

export type * as Rows from '../generated/sqlite/client.js';
export type { Prisma };

export type Provider = 'sqlite' | 'postgresql';

export type Queries = Prisma.TransactionClient;

export interface Transaction {
  db: Queries;
  enqueue: Enqueue;
  provider: Provider;
}
