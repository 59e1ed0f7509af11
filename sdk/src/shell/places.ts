import { createRequire } from "node:module";
import type * as unbash from "unbash";
import type { Command, SyntaxNode } from "unbash";
import type { Refusal } from "@zonda/core/refusal";
import { invalid } from "../build/mistake.ts";
import type { Outline } from "../text/parts.ts";
import { CommandRoles } from "./command-roles.ts";
import {
  type Ban,
  banByVariable,
  isBackticks,
  MARK,
  namesInArithmetic,
  namesOfArrays,
  syntaxBan,
} from "./syntax-bans.ts";

/** Where a hole stands. Only in "words" can a list be several words. */
export type Place = "words" | "word" | "doubleQuotes" | "singleQuotes" | "comment";

/** A script with `MARK` in each hole. */
export interface Placed {
  source: string;
  holes: { at: number; place: Place }[];
}

/** A Text is checked at load, where nothing can be awaited. */
const load: (name: "unbash") => typeof unbash = createRequire(import.meta.url);

/** Finds how each hole is quoted, and refuses one where bash might do more with a value than pass it on. */
export function placeHoles(outline: Readonly<Outline>): Placed {
  let source = "";
  const offsets: number[] = [];
  for (const part of outline) {
    if (part.type !== "text") offsets.push(source.length);
    const text = part.type === "text" ? part.text.replaceAll("\r\n", "\n") : MARK;
    source += source === "" ? text.replace(/^\uFEFF/, "") : text;
  }
  if (offsets.length === 0) return { source, holes: [] };
  const survey = new Survey(source, offsets);
  return { source, holes: offsets.map((at) => ({ at, place: survey.placeOf(at) })) };
}

class Survey {
  readonly #source: string;
  /** The nodes that hold each hole, from the script inwards. */
  readonly #paths: Map<number, SyntaxNode[]>;
  readonly #roles = new Map<Command, CommandRoles>();
  readonly #inArithmetic = new Set<string>();
  readonly #arrays = new Set<string>();

  constructor(source: string, offsets: number[]) {
    this.#source = source;
    this.#paths = new Map(offsets.map((at) => [at, []]));
    const { parse, forEachChild } = load("unbash");
    const visit = (node: SyntaxNode, above: SyntaxNode[]): void => {
      const [error] = (node.type === "Script" && node.errors) || [];
      if (error) throw this.#mistake(error.pos, `the script has a syntax error: ${error.message}`);
      for (const name of namesInArithmetic(node)) this.#inArithmetic.add(name);
      for (const name of namesOfArrays(node)) this.#arrays.add(name);
      const path = [...above, node];
      // A here-document's body lies outside the span of its command, so no branch can be passed over.
      this.#note(node, path);
      // The positions inside backticks may be those of another string.
      if (!isBackticks(node)) forEachChild(node, (child) => visit(child, path));
    };
    visit(parse(source), []);
  }

  placeOf(at: number): Place {
    const path = this.#paths.get(at) ?? [];
    const ban = path.map((node, index) => this.#banOf(node, path[index + 1])).find(Boolean);
    const place = ban ?? banByVariable(path, this.#inArithmetic) ?? this.#quotingOf(path, at);
    if (typeof place === "string") return place;
    throw this.#mistake(at, `a hole ${place.where}`, place.instead);
  }

  #note({ pos, end }: SyntaxNode, path: SyntaxNode[]): void {
    const text = this.#source.slice(pos, end);
    for (let index = text.indexOf(MARK); index >= 0; index = text.indexOf(MARK, index + 1)) {
      const known = this.#paths.get(pos + index);
      // What merely spans a here-document's body must not take the place of that body.
      const isInBody = known?.some((node) => node.type === "HereDocBody" && !path.includes(node));
      if (known && !isInBody) this.#paths.set(pos + index, path);
    }
  }

  #banOf(node: SyntaxNode, child: SyntaxNode | undefined): Ban | undefined {
    if (node.type === "Command") return child && (this.#banInCommand(node, child) ?? this.#banInOutput(node));
    if (node.type === "Redirected") {
      if (child === node.command) return this.#banInOutput(node);
      return child && isInput(child) ? this.#inputBanIn(node.command) : undefined;
    }
    return node.type === "Pipeline" ? this.#banInPipeline(node.commands, child) : syntaxBan(node, child);
  }

  #banInCommand(command: Command, child: SyntaxNode): Ban | undefined {
    const roles = this.#rolesOf(command);
    if (child.type === "Word" || child.type === "Assignment") return roles.banned.get(child);
    return isInput(child) ? roles.input : undefined;
  }

  /** As in `echo … > >(bash)` and `tee >(bash) <<< …`. */
  #banInOutput(node: SyntaxNode): Ban | undefined {
    if (!this.#source.includes(">(")) return undefined;
    return within(node)
      .map((each) =>
        each.type === "ProcessSubstitution" && each.text.startsWith(">") ? this.#inputBanIn(each) : undefined,
      )
      .find(Boolean);
  }

  /** Any command in a group, a loop or a substitution may be the one that reads its input. */
  #inputBanIn(node: SyntaxNode): Ban | undefined {
    return within(node)
      .map((each) => (each.type === "Command" ? this.#rolesOf(each).input : undefined))
      .find(Boolean);
  }

  #banInPipeline(commands: readonly SyntaxNode[], child: SyntaxNode | undefined): Ban | undefined {
    const later = child && commands.includes(child) ? commands.slice(commands.indexOf(child) + 1) : [];
    return later.map((each) => this.#inputBanIn(each)).find(Boolean);
  }

  #rolesOf(command: Command): CommandRoles {
    const roles = this.#roles.get(command) ?? new CommandRoles(command, this.#arrays);
    this.#roles.set(command, roles);
    return roles;
  }

  #quotingOf(path: SyntaxNode[], at: number): Place | Ban {
    const [inner, outer] = path.filter(({ type }) => type !== "Literal").reverse();
    if (inner?.type === "SingleQuoted") return "singleQuotes";
    const isQuoted = inner?.type === "DoubleQuoted" || inner?.type === "HereDocBody";
    if (!isQuoted && inner?.type !== "Word") {
      const line = this.#source.slice(this.#source.lastIndexOf("\n", at) + 1, at);
      return /(^|[\s;&|()])#/.test(line)
        ? "comment"
        : { where: "stands where no value can", instead: "Make it an argument of a command." };
    }
    if (this.#isEscaped(at)) return { where: "follows a backslash", instead: "Remove the backslash, or double it." };
    if (this.#source[at - 1] === "$" && !this.#isEscaped(at - 1)) {
      return { where: "follows a $", instead: "Remove the $. For a dollar sign, write '$' in single quotes." };
    }
    if (inner.type !== "Word") return "doubleQuotes";
    const isArgument = outer?.type === "Command" && !this.#rolesOf(outer).single.has(inner);
    const isInList = isArgument || outer?.type === "For" || outer?.type === "Select" || outer?.type === "ArrayValue";
    return isInList && inner.text === MARK ? "words" : "word";
  }

  #isEscaped(at: number): boolean {
    let backslashes = 0;
    while (this.#source[at - 1 - backslashes] === "\\") backslashes++;
    return backslashes % 2 === 1;
  }

  #mistake(at: number, what: string, instead = ""): Refusal {
    const lines = this.#source.slice(0, at).split("\n");
    const line = this.#source.split("\n")[lines.length - 1] ?? "";
    const shown = line.trim().replaceAll(MARK, "${…}");
    return invalid(`${what}, on line ${lines.length} of the script: ${shown}\n${instead}`.trim());
  }
}

function isInput(redirection: SyntaxNode): boolean {
  return redirection.type !== "Redirect" || redirection.operator === "<";
}

/** The node and all below it. */
function within(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  load("unbash").forEachChild(node, (child) => void within(child, found));
  return found;
}
