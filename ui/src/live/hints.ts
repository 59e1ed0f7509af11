/** However busy the server is, a view reads it again no more often than this. */
const REST_MS = 200;

/**
 * Yields once every stream has begun, and again whenever any has given more. What comes while the consumer is busy is
 * one hint.
 */
export async function* merged(
  signal: AbortSignal,
  open: (options: { signal: AbortSignal }) => AsyncIterable<unknown>[],
): AsyncGenerator<void> {
  const left = new AbortController();
  const streams = open({ signal: AbortSignal.any([signal, left.signal]) });
  const silent = new Set(streams);
  let hasNews = false;
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};

  async function listen(stream: AsyncIterable<unknown>): Promise<void> {
    try {
      for await (const _ of stream) {
        silent.delete(stream);
        hasNews = silent.size === 0;
        wake();
      }
    } catch (error) {
      failure ??= { error };
      wake();
    }
  }

  for (const stream of streams) void listen(stream);
  try {
    while (!failure) {
      if (hasNews) {
        hasNews = false;
        yield;
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      } else await new Promise<void>((resolve) => (wake = resolve));
    }
    throw failure.error;
  } finally {
    left.abort();
  }
}
