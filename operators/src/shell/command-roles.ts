// Only bash's own commands, another shell and ssh are looked at. No list could know what every program does with its arguments.
import type { Command, CommandArgument } from "unbash";
import { type Ban, MARK } from "./syntax-bans.ts";

type Words = readonly CommandArgument[];

const COMMAND_NAME: Ban = {
  where: "is the name of a command",
  instead:
    "Write the name or a path yourself, as in ./jobs/${value}.sh, or choose among names with case ${value} in …. If it is your own text, nest it as text`…`.",
};
const COMMAND_PATH: Ban = {
  where: "is in the path of a command, where bash splits it into words",
  instead: "Put the path in double quotes.",
  onlyIfSplit: true,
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

const NAME_IT = "Write the variable's name yourself.";
const AS_ARGUMENT = `Write the code without holes, and pass the value after it: bash -c 'echo "$1"' bash \${value}.`;
const AS_INPUT = `The remote shell parses it again. Send it as input: printf '%s' \${value} | ssh host 'x=$(cat); …'.`;
/** The builtins that may evaluate any of their arguments, and what to write. */
const EVALUATORS: [names: RegExp, instead: string][] = [
  [
    /^(eval|trap|alias)$/,
    `Put the code in single quotes, and the value in a variable: x=\${value}; trap 'rm "$x"' EXIT.`,
  ],
  [/^let$/, "Work it out in TypeScript, or use expr."],
  [/^wait$/, "Its -p names a variable. Wait for $! or a variable of your own."],
  [/^(compgen|complete)$/, "Match the value with case."],
  [/^(read|mapfile|readarray|unset|getopts)$/, NAME_IT],
];

const SHELL = /(^|\/)(ba|da|a|z|k|mk|c|tc|fi)?sh$|^\$\{?(SHELL|BASH)\}?$/;
const SSH = /(^|\/)ssh$/;
/** A shell or ssh that follows one of these is the command that runs. */
const LAUNCHER = /(^|\/)(sudo|env|timeout|nohup|xargs)$/;

/** A number, a list of them, an offset such as -05:00 and "-1 day" are meant as that. In "-9f", f is an option. */
const ANY_OPTION = /^-(?!\.?\d([-+\d.,:]|e[-+]?\d)*( [a-z\d ]+)?$)/;
const ECHO_OPTION = /^-[neE]+$/;
/** To a shell, +c is as good as -c. */
const SHELL_OPTION = /^[-+]/;
export const OPTIONS = [ANY_OPTION, ECHO_OPTION, SHELL_OPTION];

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

  #command([name, ...args]: Words): void {
    if (!name) return;
    const command = textOf(name);
    const isPath = command.replace(/\$\(.*\)|\$\{.*?\}/gs, "").includes("/");
    this.banned.set(name, isPath ? COMMAND_PATH : COMMAND_NAME);
    this.single.add(name);
    this.#noteOptions(command, args);
    const [, instead] = EVALUATORS.find(([names]) => names.test(command)) ?? [];
    if (instead) this.#code(command, command === "read" ? this.#afterOptions(args, /^-\w*[dp]$/) : args, instead);
    else if (/^(command|builtin|exec)$/.test(command)) this.#command(this.#afterOptions(args, /^-a$/));
    else if (/^(declare|typeset|local|export|readonly)$/.test(command)) this.#declaration(command, args);
    else if (command === "test" || command === "[") this.#test(args);
    else if (command === "printf") this.#printf(args);
    else if (command === "source" || command === ".") this.#script(command, args[0]);
    else if (SHELL.test(command)) this.#shell(command, args);
    else if (SSH.test(command)) this.#ssh(args);
    else this.#launched(command, args);
  }

  /** A command inside another, as after `exec`, is noted later and so has the last word. */
  #noteOptions(command: string, args: Words): void {
    const end = endOfOptions(command, args.map(textOf));
    for (const [index, word] of args.entries()) {
      if (index < end) this.options.set(word, command === "echo" ? ECHO_OPTION : ANY_OPTION);
      else this.options.delete(word);
    }
  }

  #code(command: string, words: Words, instead: string): void {
    for (const word of words) this.banned.set(word, { where: `is part of what ${command} takes as code`, instead });
  }

  /** Gives the operands. `takesValue` are the options whose value is the next word. */
  #afterOptions(args: Words, takesValue: RegExp): Words {
    let at = 0;
    while (args[at] && textAt(args, at).startsWith("-")) at += takesValue.test(textAt(args, at)) ? 2 : 1;
    for (const word of args.slice(0, at)) {
      const [before = "", ...holes] = textOf(word).split(MARK);
      const namesOption = holes.length > 0 && before.startsWith("-") && !takesValue.test(before);
      if (namesOption) this.banned.set(word, { where: "is part of an option", instead: "Write the option yourself." });
      else this.single.add(word);
    }
    return args.slice(at);
  }

  #test(args: Words): void {
    for (const [index, word] of args.entries()) {
      this.single.add(word);
      const before = textAt(args, index - 1);
      if (/^-[vR]$/.test(before)) this.#code("test", [word], NAME_IT);
      else if (/[$`\uE000]/.test(before)) this.banned.set(word, AFTER_OPERATOR);
    }
  }

  /** Its format and its -v can both assign to a variable. */
  #printf(args: Words): void {
    const values = this.#afterOptions(args, /^-v$/).slice(1);
    this.#code(
      "printf",
      args.slice(0, args.length - values.length),
      "Write the format yourself: printf '%s' ${value}.",
    );
  }

  #declaration(command: string, args: Words): void {
    const isTyped = args.some((word) => /^-\w*[inaA]/.test(textOf(word)));
    for (const word of args) {
      const isList = word.type === "Assignment" && word.value.type === "ArrayValue";
      const isPlain = isList
        ? !args.some((each) => /^-\w*[inA]/.test(textOf(each)))
        : !isTyped && /^\w+\+?=/.test(textOf(word));
      // A local variable is new, unless the function has declared it before.
      const mayBeArray = /^(declare|typeset)$/.test(command) || this.#arrays.has(/^\w*/.exec(textOf(word))?.[0] ?? "");
      if (!isPlain) this.banned.set(word, DECLARATION);
      else if (mayBeArray && !isList) this.banned.set(word, MAY_BE_ARRAY);
      else this.single.add(word);
    }
  }

  /** A value may name the file that a shell runs, but not be what is in it. */
  #script(command: string, file: CommandArgument | undefined): void {
    if (file && textOf(file).startsWith("<(")) this.#code(command, [file], AS_ARGUMENT);
    if (!file || /^(-|\/dev\/(stdin|fd\/0))$/.test(textOf(file))) this.#runsInput(command, AS_ARGUMENT);
  }

  #runsInput(command: string, instead: string): void {
    this.input = { where: `is in the input that ${command} runs as code`, instead };
  }

  #shell(command: string, args: Words): void {
    const { options, operands } = shellArguments(args);
    for (const word of [...options, ...operands.slice(0, 1)]) this.options.set(word, SHELL_OPTION);
    const isOption = (word: CommandArgument): boolean => /^[-+]/.test(textOf(word));
    this.#code(command, options.filter(isOption), AS_ARGUMENT);
    const inline = indexOfLetter(options, "c");
    if (inline >= 0) {
      // The first word after the options is the code, and the rest are its arguments.
      const rest = args.slice(inline + 1);
      const at = rest.findIndex((word, index) => !isOption(word) && !SHELL_TAKES_VALUE.test(textAt(rest, index - 1)));
      this.#code(command, rest.slice(0, at + 1), AS_ARGUMENT);
      for (const word of rest) this.options.delete(word);
    } else if (indexOfLetter(options, "s") >= 0) this.#runsInput(command, AS_ARGUMENT);
    else this.#script(command, operands[0] ?? options.findLast(isOnlyHoles));
  }

  #ssh(args: Words): void {
    const takesValue = /^-[46AaCfGgKkMNnqsTtVvXxYy]*[BbcDEeFIiJLlmOoPpQRSWw]$/;
    const [host, ...rest] = this.#afterOptions(args, takesValue);
    const remote = this.#afterOptions(rest, takesValue);
    // These two can name a command to run.
    const settings = args.filter(
      (word, at) => /^-\w*[oF]\uE000/.test(textOf(word)) || /^-\w*[oF]$/.test(textAt(args, at - 1)),
    );
    this.#code("ssh", [...settings, ...remote], AS_INPUT);
    if (!host) return;
    this.single.add(host);
    if (textOf(host).startsWith(MARK) && textAt(args, args.indexOf(host) - 1) !== "--") this.banned.set(host, SSH_HOST);
    // With no command, the remote shell runs its input. So does a shell that is the command.
    if (remote.length === 0) this.#runsInput("ssh", AS_INPUT);
    else if (SHELL.test(textAt(remote, 0))) this.#shell(textAt(remote, 0), remote.slice(1));
  }

  /** Any command may start a shell, as in `docker run image sh -c …`. */
  #launched(command: string, args: Words): void {
    const at = args.findIndex((word, index) => {
      if (LAUNCHER.test(command)) return SHELL.test(textOf(word)) || SSH.test(textOf(word));
      return SHELL.test(textOf(word)) && indexOfLetter(shellArguments(args.slice(index + 1)).options, "c") >= 0;
    });
    if (at >= 0) this.#command(args.slice(at));
  }
}

const SHELL_TAKES_VALUE = /^([-+][a-z]*[oO]|--rcfile|--init-file)$/;

/** A word of nothing but holes may come to nothing, so the options go on after it. */
function shellArguments(args: Words): { options: Words; operands: Words } {
  const found = args.findIndex(
    (word, at) => !/^[-+]./.test(textOf(word)) && !isOnlyHoles(word) && !SHELL_TAKES_VALUE.test(textAt(args, at - 1)),
  );
  const at = found < 0 ? args.length : found;
  return { options: args.slice(0, at), operands: args.slice(at) };
}

/** Of the option that has it, as -ec has c. */
function indexOfLetter(options: Words, letter: string): number {
  return options.findIndex((word) => /^[-+][A-Za-z]+$/.test(textOf(word)) && textOf(word).includes(letter));
}

/** How many of a command's arguments it may take for options. */
function endOfOptions(command: string, args: string[]): number {
  if (/^(:|test|\[)$/.test(command)) return 0;
  if (command === "echo" || command === "printf") {
    const operand = args.findIndex((word) => !/^[-$`\uE000]/.test(word));
    return operand < 0 ? args.length : operand;
  }
  // To find, "--" ends no expression. After a launcher's, another command begins.
  const isEndless = /(^|\/)find$/.test(command) || (LAUNCHER.test(command) && args.lastIndexOf("--") === 0);
  return args.includes("--") && !isEndless ? args.lastIndexOf("--") : args.length;
}

/** With its quotes removed. */
export function textOf(word: CommandArgument): string {
  return word.type === "Word" ? word.value : word.text;
}

function textAt(words: Words, index: number): string {
  const word = words[index];
  return word ? textOf(word) : "";
}

export function isOnlyHoles({ text }: CommandArgument): boolean {
  return /^\uE000+$/.test(text);
}
