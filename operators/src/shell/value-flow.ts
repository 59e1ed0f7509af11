import type { SyntaxNode, Word } from "unbash";
import { OPTIONS, textOf } from "./command-roles.ts";
import type { ParsedScript, Spot } from "./parsed-script.ts";
import { type Ban, BANS, MARK } from "./syntax-bans.ts";

/** Follows a value through the script's variables. It goes by their names, whatever the order of the commands. */
export class ValueFlow {
  readonly #script: ParsedScript;
  /** For each variable whose value comes to be run, where that is. */
  readonly #inCode: Map<string, Ban>;
  readonly #inArithmetic: Map<string, Ban>;
  /** For each of `OPTIONS`, the variables whose value comes to begin an argument that has it. */
  readonly #inArguments: Map<string, RegExp>[];

  constructor(script: ParsedScript) {
    this.#script = script;
    this.#inCode = this.#traceBack(
      (use) => this.#filledBy(use),
      script.uses.map((use) => [use.name, this.#banOfUse(use)]),
    );
    // What a command prints of a value, such as a count of lines, is what arithmetic is for.
    this.#inArithmetic = this.#traceBack(
      copiedTo,
      Array.from(script.inArithmetic, (name) => [name, BANS.arithmetic]),
    );
    this.#inArguments = OPTIONS.map((option) =>
      this.#traceBack(
        begunBy,
        script.uses.map((use) => [use.name, this.#optionAt(use) === option ? option : undefined]),
      ),
    );
  }

  /** Why the hole may hold no value, if a variable takes that to where it would be run. */
  banOf(hole: Spot): Ban | undefined {
    const through = (names: string[], bans: Map<string, Ban>): Ban[] =>
      names.flatMap((name) => {
        const ban = bans.get(name);
        return ban ? { ...ban, where: `gives its value to the variable ${name}, which ${ban.where}` } : [];
      });
    return [...through(copiedTo(hole), this.#inArithmetic), ...through(this.#filledBy(hole), this.#inCode)][0];
  }

  /** The values in the hole that a command would take for an option, there or by way of a variable. */
  optionsOf(hole: Spot): RegExp[] {
    const throughVariables = this.#inArguments.flatMap((options) => begunBy(hole).map((name) => options.get(name)));
    return [this.#optionAt(hole), ...throughVariables].filter((option) => option !== undefined);
  }

  /** What holds for a variable holds for each other that gives it its value. */
  #traceBack<T>(receiversOf: (use: Spot) => string[], known: [name: string, fact: T | undefined][]): Map<string, T> {
    const facts = new Map(known.filter((entry): entry is [string, T] => entry[1] !== undefined));
    if (facts.size === 0) return facts;
    const givers = new Map<string, Set<string>>();
    for (const use of this.#script.uses) {
      for (const name of receiversOf(use)) givers.set(name, (givers.get(name) ?? new Set<string>()).add(use.name));
    }
    for (const [name, fact] of facts) {
      for (const giver of givers.get(name) ?? []) if (!facts.has(giver)) facts.set(giver, fact);
    }
    return facts;
  }

  #banOfUse({ path }: Spot): Ban | undefined {
    if (isEvaluating(path.at(-1))) return BANS.indirect;
    return path
      .map((node, index) => this.#script.commandBan(node, path[index + 1], path[index + 2]))
      .find((ban) => ban && !ban.sparesVariables);
  }

  /** The variables that may get any of it, also by way of a command's output. */
  #filledBy({ path }: Spot): string[] {
    return path.flatMap((node, index) => {
      const child = path[index + 1];
      const readers = this.#script
        .readersOf(node, child)
        .filter(({ name }) => /^(read|mapfile|readarray)$/.test(name?.value ?? ""));
      const read = readers.flatMap(({ args }) => ["REPLY", "MAPFILE", ...args.map(textOf)]);
      return [...assignedBy(node, child), ...read];
    });
  }

  #optionAt(spot: Spot): RegExp | undefined {
    const word = wordBegunBy(spot);
    const command = word && spot.path[spot.path.indexOf(word) - 1];
    return word && command?.type === "Command" ? this.#script.rolesOf(command).options.get(word) : undefined;
  }
}

/** The word in which nothing but quotes and holes comes before it. */
export function wordBegunBy({ at, path }: Spot): Word | undefined {
  const word = path.findLast((node) => node.type === "Word");
  const before = word && at < word.end ? word.text.slice(0, at - word.pos) : undefined;
  return before !== undefined && /^["']*$/.test(before.replaceAll(MARK, "")) ? word : undefined;
}

/** The variable that gets it as it is. */
function copiedTo({ path }: Spot): string[] {
  const index = path.findLastIndex(({ type }) => type === "Statement" || type === "Assignment" || type === "For");
  const owner = path[index];
  return owner ? assignedBy(owner, path[index + 1]) : [];
}

function begunBy(spot: Spot): string[] {
  return wordBegunBy(spot) ? copiedTo(spot) : [];
}

function assignedBy(node: SyntaxNode, child: SyntaxNode | undefined): string[] {
  if (node.type === "Assignment") return [node.name];
  return node.type === "For" && child !== node.body ? [node.name.text] : [];
}

/** `${!x}` and `${x@P}`. */
function isEvaluating(node: SyntaxNode | undefined): boolean {
  return node?.type === "ParameterExpansion" && ((node.prefix === "!" && !node.index) || node.text.endsWith("@P}"));
}
