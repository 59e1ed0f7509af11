// oxlint-disable no-control-regex -- Control characters are this file's subject.
import Anser from "anser";

/** Colours are "r, g, b". */
export interface Style {
  ink?: string;
  paper?: string;
  decorations: readonly string[];
}

export const PLAIN: Style = { decorations: [] };

const UNFINISHED_ESCAPE = /\x1b(?:\[[ -?]{0,64}|\][^\x07\x1b\n]{0,2048}\x1b?|[ -/]{0,2})$/;
/** Cursor moves, titles, links and bells: all that a terminal does not print, but for colours. */
const UNPRINTED =
  /\x1b(?!\[[\d;]{0,64}m)(?:\[[ -?]{0,64}[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[ -/]{0,2}[0-~])?|[\0-\x08\v\f\x0e-\x1a]/g;

/** Turns a terminal's stream into styled text. A style, and even one escape, may reach over several reads. */
export class AnsiReader {
  readonly #anser = new Anser();
  readonly #styles = new Map<string, Style>([["||", PLAIN]]);
  #style = PLAIN;
  #held = "";

  *read(more: string): Iterable<[text: string, style: Style]> {
    const all = this.#held + more;
    this.#held = UNFINISHED_ESCAPE.exec(all)?.[0] ?? "";
    const text = all.slice(0, all.length - this.#held.length).replace(UNPRINTED, "");
    for (const [index, entry] of this.#anser.process(text, { json: true }, true).entries()) {
      // The first entry is what comes before any escape.
      if (index > 0) this.#style = this.#styleOf(entry);
      if (entry.content) yield [entry.content, this.#style];
    }
  }

  #styleOf({ fg, bg, decorations }: Anser.AnserJsonEntry): Style {
    const key = `${fg ?? ""}|${bg ?? ""}|${decorations.join()}`;
    const style = this.#styles.get(key) ?? { ink: fg ?? undefined, paper: bg ?? undefined, decorations };
    this.#styles.set(key, style);
    return style;
  }
}
