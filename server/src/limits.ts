const KiB = 1024;
const MiB = 1024 * KiB;

/** What one request may ask. An embedded database runs on the server's own thread, so each query has to be short. */
export const API_LIMITS = {
  /** Room for the largest params, escaped twice over. */
  bodyBytes: 4 * MiB,
  queryChars: 64 * KiB,
  queryTokens: 2_000,
  introspections: 10,
  depth: 15,
  /** About the number of fields in the answer, if every page is full. */
  cost: 200_000,
  pageSize: 1_000,
  /** Of what cost cannot foresee: values, graphs and sources. Twice the largest value. */
  answerBytes: 64 * MiB,
  subscriptionsPerSocket: 1_000,
  /** For a WebSocket to show its token. */
  strangerMs: 5_000,
  strangerBytes: 16 * KiB,
} as const;

export const DEFAULT_PAGE_SIZE = 100;
