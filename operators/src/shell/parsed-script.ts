import { createRequire } from "node:module";
import { invalid, type Refusal } from "@zonda/sdk/operator-kit";
import type * as unbash from "unbash";
import type { Command, SyntaxNode } from "unbash";
import { CommandRoles } from "./command-roles.ts";
import { type Ban, isBackticks, MARK, namesInArithmetic, namesOfArrays } from "./syntax-bans.ts";

/** A Text is checked at load, where nothing can be awaited. */
const load: (name: "unbash") => typeof unbash = createRequire(import.meta.url);

/** Where a value enters a command: a hole, or the use of a variable. */
export interface Spot {
  at: number;
  /** The nodes that hold it, from the script inwards. */
  path: readonly SyntaxNode[];
}

/** A script with `MARK` in each hole, and what its commands do with their words and their input. */
export class ParsedScript {
  readonly source: string;
  readonly uses: (Spot & { name: string })[] = [];
  /** The variables whose values bash evaluates. */
  readonly inArithmetic = new Set<string>();
  readonly #holes: Map<number, Spot>;
  readonly #roles = new Map<Command, CommandRoles>();
  readonly #arrays = new Set<string>();

  constructor(source: string, offsets: readonly number[]) {
    this.source = source;
    this.#holes = new Map(offsets.map((at) => [at, { at, path: [] }]));
    const { parse, forEachChild } = load("unbash");
    // The positions inside backticks may be those of another string.
    const visit = (node: SyntaxNode, above: SyntaxNode[], isInBackticks: boolean): void => {
      const [error] = (node.type === "Script" && !isInBackticks && node.errors) || [];
      if (error) throw this.mistake(error.pos, `the script has a syntax error: ${error.message}`);
      for (const name of namesInArithmetic(node)) this.inArithmetic.add(name);
      for (const name of namesOfArrays(node)) this.#arrays.add(name);
      const path = [...above, node];
      const name = variableIn(node);
      if (name) this.uses.push({ name, at: node.pos, path });
      // A here-document's body lies outside the span of its command, so no branch can be passed over.
      if (!isInBackticks) this.#noteHoles(node, path);
      forEachChild(node, (child) => visit(child, path, isInBackticks || isBackticks(node)));
    };
    visit(parse(source), [], false);
  }

  get holes(): Spot[] {
    return [...this.#holes.values()];
  }

  rolesOf(command: Command): CommandRoles {
    const roles = this.#roles.get(command) ?? new CommandRoles(command, this.#arrays);
    this.#roles.set(command, roles);
    return roles;
  }

  /** Why `node` may not be given a value in `part` of its `child`, if a command would run that. */
  commandBan(node: SyntaxNode, child: SyntaxNode | undefined, part: SyntaxNode | undefined): Ban | undefined {
    const isWord = child?.type === "Word" || child?.type === "Assignment";
    const ban = node.type === "Command" && isWord ? this.rolesOf(node).banned.get(child) : undefined;
    const ofWord = ban?.onlyIfSplit && !part?.type.endsWith("Expansion") ? undefined : ban;
    const ofInput = this.readersOf(node, child).map((reader) => this.rolesOf(reader).input);
    return ofWord ?? ofInput.find(Boolean);
  }

  /** The commands on whose input `node` may put its `child`. In a group, a loop or a substitution, that is any of them. */
  readersOf(node: SyntaxNode, child: SyntaxNode | undefined): Command[] {
    if (!child) return [];
    if (node.type === "Pipeline") {
      const index = node.commands.findIndex((command) => command === child);
      return index < 0 ? [] : node.commands.slice(index + 1).flatMap(commandsIn);
    }
    if (node.type === "Command") return [...(isInput(child) ? [node] : []), ...this.#readersOfOutput(node)];
    if (node.type !== "Redirected") return [];
    if (child === node.command) return this.#readersOfOutput(node);
    return isInput(child) ? commandsIn(node.command) : [];
  }

  mistake(at: number, what: string, instead = ""): Refusal {
    const lines = this.source.slice(0, at).split("\n");
    const line = this.source.split("\n")[lines.length - 1] ?? "";
    const shown = line.trim().replaceAll(MARK, "${…}");
    return invalid(`${what}, on line ${lines.length} of the script: ${shown}\n${instead}`.trim());
  }

  /** As in `echo … > >(bash)` and `tee >(bash) <<< …`. */
  #readersOfOutput(node: SyntaxNode): Command[] {
    if (!this.source.includes(">(")) return [];
    return within(node)
      .filter((each) => each.type === "ProcessSubstitution" && each.operator === ">")
      .flatMap(commandsIn);
  }

  #noteHoles({ pos, end }: SyntaxNode, path: SyntaxNode[]): void {
    const text = this.source.slice(pos, end);
    for (let index = text.indexOf(MARK); index >= 0; index = text.indexOf(MARK, index + 1)) {
      const hole = this.#holes.get(pos + index);
      // What merely spans a here-document's body must not take the place of that body.
      const isInBody = hole?.path.some((node) => node.type === "HereDocBody" && !path.includes(node));
      if (hole && !isInBody) hole.path = path;
    }
  }
}

/** The variable whose value `node` gives. Its length is no more than a number. */
function variableIn(node: SyntaxNode): string | undefined {
  if (node.type === "SimpleExpansion") return node.text.slice(1);
  return node.type === "ParameterExpansion" && node.prefix !== "#" ? node.parameter : undefined;
}

function isInput(node: SyntaxNode): boolean {
  return node.type === "Redirect" ? node.operator === "<" : node.type === "HereString" || node.type === "HereDoc";
}

function commandsIn(node: SyntaxNode): Command[] {
  return within(node).filter((each) => each.type === "Command");
}

/** The node and all below it. */
function within(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  load("unbash").forEachChild(node, (child) => void within(child, found));
  return found;
}
