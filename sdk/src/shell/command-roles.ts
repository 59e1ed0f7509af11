import type { Command, CommandArgument } from "unbash";
import { type CodeTaker, takerNamed } from "./code-takers.ts";
import { type Ban, MARK } from "./syntax-bans.ts";

const COMMAND_NAME: Ban = {
  where: "is the name of a command",
  instead:
    "Write the name yourself, or choose among names with case ${value} in …. If it is your own text, nest it as text`…`.",
};
const DECLARATION: Ban = {
  where: "may name a variable, or be evaluated as a number or an array",
  instead: "Write name=${value}, with no option that gives the variable a type.",
};
const SSH_HOST: Ban = {
  where: "is ssh's host, where a value could be an option that runs a command",
  instead: "Write ssh -- ${host}.",
};
const DECLARERS = /^(declare|typeset|local|export|readonly)$/;

/** What a command does with each of its words. One that is in none of these is plain data. */
export class CommandRoles {
  readonly banned = new Map<CommandArgument, Ban>();
  /** More words here, or none, would move a value to where code is expected. */
  readonly single = new Set<CommandArgument>();
  /** Present if the command runs its standard input. */
  input: Ban | undefined;

  constructor({ name, args }: Command) {
    if (name) this.#command([name, ...args]);
  }

  #command([name, ...args]: readonly CommandArgument[]): void {
    if (!name) return;
    this.banned.set(name, COMMAND_NAME);
    const command = textOf(name);
    const taker = takerNamed(command);
    if (DECLARERS.test(command)) this.#declaration(args);
    else if (taker) this.#taken(command, taker, args);
    if (command === "find") this.#executed(args);
    else if (!taker || taker.operand === "data") this.#launched(args);
    if (command === "test" || command === "[") for (const word of args) this.single.add(word);
  }

  #declaration(args: readonly CommandArgument[]): void {
    const isTyped = args.some((word) => /^-\w*[inaA]/.test(textOf(word)));
    for (const word of args) {
      const isList = word.type === "Assignment" && word.value.type === "ArrayValue";
      const isPlain = isList ? !args.some((each) => /^-\w*[inA]/.test(textOf(each))) : !isTyped && isAssignment(word);
      if (isPlain) this.single.add(word);
      else this.banned.set(word, DECLARATION);
    }
  }

  #executed(args: readonly CommandArgument[]): void {
    for (const [index, word] of args.entries()) {
      if (/^-(exec|ok)(dir)?$/.test(textOf(word))) this.#command(args.slice(index + 1));
    }
  }

  /** Any command may start an interpreter, as in `docker run image sh -c …`. */
  #launched(args: readonly CommandArgument[]): void {
    for (const [index, word] of args.entries()) {
      const taker = takerNamed(textOf(word));
      if (!taker?.inline) continue;
      const rest = args.slice(index + 1);
      const options = rest.slice(0, operandAt(taker, rest, 0));
      if (options.some((option) => taker.inline?.test(optionName(option)))) this.#taken(textOf(word), taker, rest);
    }
  }

  #taken(command: string, taker: CodeTaker, args: readonly CommandArgument[]): void {
    const ban = { where: `is part of what ${command} takes as code`, instead: taker.instead };
    const { operand, leading = 0 } = taker;
    const at = operand === "data" ? 0 : operandAt(taker, args, leading);
    for (const word of args.slice(0, at)) {
      const isOption = textOf(word).startsWith("-");
      if (isOption && !taker.dataOption?.test(optionName(word))) this.banned.set(word, ban);
      else this.single.add(word);
    }
    const host = command === "ssh" ? args[operandAt(taker, args, 0)] : undefined;
    const areOptionsOver = args.slice(0, at).some((word) => textOf(word) === "--");
    if (host && textOf(host).startsWith(MARK) && !areOptionsOver) this.banned.set(host, SSH_HOST);
    const own = operand === "command" ? args.slice(0, at) : args;
    for (const [index, word] of own.entries()) {
      const code = isWhole(word) ? args[index + 1] : word;
      if (code && taker.codeOption?.test(optionName(word))) this.banned.set(code, ban);
    }
    const rest = args.slice(at);
    if (operand === "command") this.#command(rest);
    const code = operand === "code" ? rest : operand === "program" ? rest.slice(0, 1) : [];
    for (const word of code) this.banned.set(word, ban);
    const [first = "-"] = rest.map(textOf);
    // `ssh host bash` is as good as `ssh host`.
    const hasNoProgram = first === "-" || (rest.length === 1 && takerNamed(first)?.runsInput);
    if (taker.runsInput && hasNoProgram) this.input = { ...ban, where: `is in the input that ${command} runs as code` };
  }
}

/** The index of the first operand that is not one of the `leading` ones. */
function operandAt({ dataOption, operand }: CodeTaker, args: readonly CommandArgument[], leading: number): number {
  let skipped = 0;
  let isValue = false;
  const index = args.findIndex((word) => {
    const wasValue = isValue;
    isValue = false;
    if (wasValue || (operand === "command" && isAssignment(word))) return false;
    if (!/^(-.|\+[a-z])/is.test(textOf(word))) return skipped++ === leading;
    isValue = isWhole(word) && dataOption?.test(textOf(word)) === true;
    return false;
  });
  return index < 0 ? args.length : index;
}

/** With its quotes removed. */
function textOf(word: CommandArgument): string {
  return word.type === "Word" ? word.value : word.text;
}

function isAssignment(word: CommandArgument): boolean {
  return /^\w+\+?=/.test(textOf(word));
}

/** Of an option whose value is in the same word, as in `--user=…` or `-u…`, or else all of it. */
function optionName(word: CommandArgument): string {
  const text = textOf(word);
  if (isWhole(word)) return text;
  return text.startsWith("--") ? (text.split(/[=\uE000]/, 1)[0] ?? "") : text.slice(0, 2);
}

function isWhole(word: CommandArgument): boolean {
  return /^-[\w-]+$/.test(textOf(word));
}
