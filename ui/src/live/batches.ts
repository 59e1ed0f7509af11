/** However busy a run is, its views are drawn no more often than this. */
const PAUSE_MS = 100;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The first item at once, and then all that came during each pause. */
export async function* inBatches<T>(source: AsyncIterable<T>, pauseMs = PAUSE_MS): AsyncGenerator<T[]> {
  const items: T[] = [];
  let isOpen = true;
  let wake: (() => void) | undefined;
  const reading = (async () => {
    for await (const item of source) {
      items.push(item);
      wake?.();
    }
  })();
  const close = (): void => {
    isOpen = false;
    wake?.();
  };
  reading.then(close, close);

  while (isOpen || items.length > 0) {
    if (items.length > 0) {
      yield items.splice(0);
      await pause(pauseMs);
    } else await new Promise<void>((resolve) => (wake = resolve));
  }
  await reading;
}
