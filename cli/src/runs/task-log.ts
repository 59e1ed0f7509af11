import type { Screen } from "../terminal/screen.ts";
import { pad, paint, printable } from "../terminal/text.ts";

/** A line that has not ended yet is broken here. */
const LONGEST_LINE = 64 * 1024;

/** Prints one attempt's log under its task's name, in whole lines, so that tasks that run at once do not mix. */
export class TaskLog {
  readonly #screen: Screen;
  readonly #margin: string;
  #unfinished = "";

  constructor(screen: Screen, name: string, nameWidth: number) {
    this.#screen = screen;
    this.#margin = paint("dim", `${pad(name, nameWidth)} │`);
  }

  add(text: string): void {
    const end = text.lastIndexOf("\n");
    if (end >= 0) this.#print(this.#unfinished + text.slice(0, end));
    this.#unfinished = end >= 0 ? text.slice(end + 1) : this.#unfinished + text;
    if (this.#unfinished.length > LONGEST_LINE) this.flush();
  }

  flush(): void {
    if (this.#unfinished) this.#print(this.#unfinished);
    this.#unfinished = "";
  }

  #print(text: string): void {
    const lines = printable(text.replace(/\r$/, "")).split("\n");
    this.#screen.print(lines.map((line) => `${this.#margin} ${line}`).join("\n"));
  }
}
