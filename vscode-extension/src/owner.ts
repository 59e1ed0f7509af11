export interface Disposable {
  dispose(): unknown;
}

/** The one way in which things end: what an owner holds is disposed of with it, last first, and its signal aborts. */
export class Owner implements Disposable {
  readonly #ending = new AbortController();
  readonly #held: Disposable[] = [];

  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  own<T extends Disposable>(thing: T): T {
    if (this.signal.aborted) thing.dispose();
    else this.#held.push(thing);
    return thing;
  }

  dispose(): void {
    this.#ending.abort();
    for (const thing of this.#held.splice(0).reverse()) thing.dispose();
  }
}
