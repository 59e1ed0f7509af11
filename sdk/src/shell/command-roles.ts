import type { Command, CommandArgument, Word } from "unbash";
import { type CodeTaker, takerNamed } from "./code-takers.ts";
import { type Ban, MARK } from "./syntax-bans.ts";
import { isAssignment, isComputed, isWhole, operandAt, optionName, ownText, textOf } from "./words.ts";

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
const MAY_BE_ARRAY: Ban = {
  where: "is declared as a variable's value, which bash evaluates if that is an array",
  instead: "Declare the name first, and then write name=${value}.",
  sparesVariables: true,
};
const AFTER_OPERATOR: Ban = {
  where: "follows a value that could be the test -v, which evaluates it",
  instead: "Write the operator yourself: [ ${a} = ${b} ].",
};
const MAY_BE_CODE: Ban = {
  where: "follows -c or -e of a program that may take it as code",
  instead: `Write the code without holes, and pass the value after it. If it is no code, write x=\${value} and then "$x".`,
  sparesVariables: true,
};
/** Their -c or -e is followed by data, which may well have spaces. */
const TAKES_DATA =
  /(^|\/)(echo|z?[ef]?grep|rg|ls|cat|wc|stat|tar|zip|g(un)?zip|bzip2|xz|zstd|\w+sum|curl|wget|realpath)$/;
/** Stands for the words that xargs adds to a command. */
const APPENDED: Word = { type: "Word", text: MARK, value: MARK, pos: 0, end: 0 };
const DECLARERS = /^(declare|typeset|local|export|readonly)$/;
/** A number, a list of them, an offset such as -05:00 and "-1 day" are meant as that. In "-9f", f is an option. */
const ANY_OPTION = /^-(?!\.?\d([-+\d.,:]|e[-+]?\d)*( [a-z\d ]+)?$)/;
const ECHO_OPTION = /^-[neE]+$/;
export const OPTIONS = [ANY_OPTION, ECHO_OPTION];

/** What a command does with each of its words. One that is in none of these is plain data. */
export class CommandRoles {
  readonly banned = new Map<CommandArgument, Ban>();
  /** More words here, or none, would move a value to where code is expected. */
  readonly single = new Set<CommandArgument>();
  /** The values that would make an option of a word by beginning it. */
  readonly options = new Map<CommandArgument, RegExp>();
  /** Present if the command runs its standard input. */
  input: Ban | undefined;

  readonly #arrays: ReadonlySet<string>;

  /** `arrays` are the variables that the script makes arrays of. */
  constructor({ name, args }: Command, arrays: ReadonlySet<string>) {
    this.#arrays = arrays;
    if (name) this.#command([name, ...args]);
  }

  #command([name, ...args]: readonly CommandArgument[]): void {
    if (!name) return;
    this.banned.set(name, COMMAND_NAME);
    const command = textOf(name);
    const taker = takerNamed(command);
    this.#noteOptions(command, args);
    if (DECLARERS.test(command)) this.#declaration(command, args);
    else if (taker) this.#taken(command, taker, args);
    else if (!TAKES_DATA.test(command)) this.#unknown(name, args);
    if (command === "find") this.#executed(args);
    else if (!taker || taker.operand === "data") this.#launched(args);
    if (command === "test" || command === "[") this.#test(args);
  }

  /** A command inside another, as after `sudo`, is noted later and so has the last word. */
  #noteOptions(command: string, args: readonly CommandArgument[]): void {
    const end = endOfOptions(command, args.map(textOf));
    for (const [index, word] of args.entries()) {
      if (index < end) this.options.set(word, command === "echo" ? ECHO_OPTION : ANY_OPTION);
      else this.options.delete(word);
    }
  }

  #test(args: readonly CommandArgument[]): void {
    for (const [index, word] of args.entries()) {
      this.single.add(word);
      const before = args[index - 1];
      if (before && isComputed(textOf(before))) this.banned.set(word, AFTER_OPERATOR);
    }
  }

  /** One whose name is computed may be any interpreter. Of another, only what reads like code is taken for it. */
  #unknown(name: CommandArgument, args: readonly CommandArgument[]): void {
    const mayBeAny = isComputed(textOf(name).replace(/^[^]*\//, ""));
    for (const [index, word] of args.entries()) {
      if (!/^(-[A-Za-z]{0,3}[ce]|--(command|eval|execute))$/.test(optionName(word))) continue;
      const code = isWhole(word) ? args[index + 1] : word;
      if (code && (mayBeAny || /^(?!\w+=\S*$).*[\s(;]/s.test(ownText(code)))) this.banned.set(code, MAY_BE_CODE);
    }
    if (mayBeAny && args.every((word) => textOf(word).startsWith("-"))) {
      this.input = {
        where: `is in the input that ${textOf(name)} may run as code`,
        instead: "Write the program's name.",
      };
    }
  }

  #declaration(command: string, args: readonly CommandArgument[]): void {
    const isTyped = args.some((word) => /^-\w*[inaA]/.test(textOf(word)));
    for (const word of args) {
      const isList = word.type === "Assignment" && word.value.type === "ArrayValue";
      const isPlain = isList ? !args.some((each) => /^-\w*[inA]/.test(textOf(each))) : !isTyped && isAssignment(word);
      // A local variable is new, unless the function has declared it before.
      const mayBeArray = /^(declare|typeset)$/.test(command) || this.#arrays.has(/^\w*/.exec(textOf(word))?.[0] ?? "");
      if (!isPlain) this.banned.set(word, DECLARATION);
      else if (mayBeArray && !isList) this.banned.set(word, MAY_BE_ARRAY);
      else this.single.add(word);
    }
  }

  #executed(args: readonly CommandArgument[]): void {
    for (const [index, word] of args.entries()) {
      if (/^-(exec|ok)(dir)?$/.test(textOf(word))) this.#command(args.slice(index + 1));
      // The command has ended, and what follows is find's again.
      if (/^[;+]$/.test(textOf(word))) this.#noteOptions("find", args.slice(index + 1));
    }
    const ban = this.#banOfPasted(args, "{}");
    const paths = args.slice(
      0,
      args.findIndex((word) => /^-\w\w/.test(textOf(word))),
    );
    if (ban)
      for (const word of paths) this.banned.set(word, { ...ban, where: `is pasted by find where it ${ban.where}` });
  }

  /** It pastes its input in place of the text after -I, or else at the end of the command. */
  #xargs(options: readonly CommandArgument[], command: readonly CommandArgument[]): void {
    const found = /(?:^| )(?:-[0rt]*[IJ] ?(\S+)|(?:-[0rt]*i|--replace=?)(\S*))/.exec(options.map(textOf).join(" "));
    const words = found || command.length === 0 ? command : [...command, APPENDED];
    this.#command(words);
    const ban = found ? this.#banOfPasted(words, found[1] || found[2] || "{}") : this.banned.get(APPENDED);
    // The command does not get that input itself.
    this.input = ban && { ...ban, where: `is pasted by xargs where it ${ban.where}` };
  }

  #banOfPasted(words: readonly CommandArgument[], placeholder: string): Ban | undefined {
    return words.map((word) => (textOf(word).includes(placeholder) ? this.banned.get(word) : undefined)).find(Boolean);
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
    const isInline = args.slice(0, at).some((word) => taker.inline?.test(optionName(word)));
    if (isInline && taker.codeEndsOptions) for (const word of rest) this.options.delete(word);
    if (/(^|\/)xargs$/.test(command)) this.#xargs(own, rest);
    else if (operand === "command") this.#command(rest);
    const code = operand === "code" ? rest : operand === "program" ? rest.slice(0, 1) : [];
    for (const word of code) this.banned.set(word, ban);
    const [first = "-"] = rest.map(textOf);
    // `ssh host bash` is as good as `ssh host`.
    const hasNoProgram =
      /^(-|\/dev\/(stdin|fd\/0))$/.test(first) || (rest.length === 1 && takerNamed(first)?.runsInput);
    const readsInput =
      taker.inline && args.slice(0, at).some((word) => command.endsWith("sh") && /^-[a-z]*s/.test(textOf(word)));
    if (taker.runsInput && (hasNoProgram || readsInput))
      this.input = { ...ban, where: `is in the input that ${command} runs as code` };
  }
}

/** How many of a command's arguments it may take for options. */
function endOfOptions(command: string, args: string[]): number {
  if (/^(:|test|\[)$/.test(command)) return 0;
  if (command === "echo" || command === "printf") {
    const operand = args.findIndex((word) => !/^[-$`\uE000]/.test(word));
    return operand < 0 ? args.length : operand;
  }
  // To find, "--" ends no expression.
  return args.includes("--") && !/(^|\/)find$/.test(command) ? args.indexOf("--") : args.length;
}
