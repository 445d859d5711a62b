import type { IncomingMessage, ServerResponse } from 'node:http';

/** A path on the one port. The server reads no body, since signatures need the raw one. */
export interface Route {
  /** Exact, or a prefix when it ends in `*`. An exact path wins, and then the longest prefix. */
  path: string;
  methods: readonly string[];
  /** A larger body gets 413. */
  maxBodyBytes: number;
  /** From one address. More get 429. */
  requestsPerMinute: number;
  /**
   * Who signed the request or holds its token, or null. Behind a proxy all callers share one address, so once that has
   * used up its allowance, a caller who proves who they are has one of their own.
   */
  provenCaller?(request: IncomingMessage): Promise<string | null>;
  handle(request: IncomingMessage, response: ServerResponse): Promise<void> | void;
}
