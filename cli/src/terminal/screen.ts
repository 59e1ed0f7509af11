import { stripVTControlCharacters } from "node:util";
import { createLogUpdate } from "log-update";
import { printable } from "./text.ts";

const FRAME_MS = 80;

/** One of the two output streams. On a terminal, a part at the bottom can be redrawn while lines scroll above it. */
export class Screen {
  readonly isTerminal: boolean;
  readonly #stream: NodeJS.WriteStream;
  #output: { write(text: string): void };
  readonly #hasColours: boolean;
  #live: { frame: ReturnType<typeof createLogUpdate>; above: string[] } | undefined;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
    this.#output = stream;
    this.isTerminal = stream.isTTY && process.env.TERM !== "dumb";
    this.#hasColours = this.isTerminal && stream.hasColors();
  }

  get width(): number {
    return (this.isTerminal && this.#stream.columns) || Infinity;
  }

  get height(): number {
    return (this.isTerminal && this.#stream.rows) || Infinity;
  }

  print(text = ""): void {
    const lines = `${this.#coloured(text)}\n`;
    if (this.#live) this.#live.above.push(lines);
    else this.#output.write(lines);
  }

  /** From now on, what is printed goes there. */
  printTo(output: { write(text: string): void }): void {
    this.#output = output;
  }

  /** Passes on users' text, unchanged unless a terminal would obey it. Gives false once nobody is reading. */
  relay(text: string): Promise<boolean> {
    const safe = this.#stream.isTTY ? printable(text) : text;
    return new Promise((resolve) => this.#stream.write(safe, (error) => resolve(!error)));
  }

  /** Keeps what `draw` returns at the bottom until the result is disposed. Only for a terminal. */
  keepLive(draw: () => string): Disposable {
    // Hiding the cursor would install signal handlers that end the process.
    const live = { frame: createLogUpdate(this.#stream, { showCursor: true }), above: new Array<string>() };
    const flush = (): void => {
      live.frame.clear();
      this.#stream.write(live.above.splice(0).join(""));
    };
    const timer = setInterval(() => {
      if (live.above.length > 0) flush();
      live.frame(this.#coloured(draw()));
    }, FRAME_MS);
    this.#live = live;
    return {
      [Symbol.dispose]: () => {
        clearInterval(timer);
        flush();
        this.#live = undefined;
      },
    };
  }

  #coloured(text: string): string {
    return this.#hasColours ? text : stripVTControlCharacters(text);
  }
}

export const stdout = new Screen(process.stdout);
export const stderr = new Screen(process.stderr);

/** Where words for people go. With `--json`, standard output is for the JSON alone. */
export function screenFor({ json }: { json?: boolean }): Screen {
  return json ? stderr : stdout;
}

export function printJson(value: unknown): void {
  // JSON leaves these unescaped, and some terminals obey them.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f]/g, escaped)}\n`);
}
