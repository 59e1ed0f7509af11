// The commands that run some of their arguments, or their input, as code. No quoting keeps a value there from running.

export interface CodeTaker {
  /**
   * What its first operand is: a "program", whose arguments are data; the name of a "command", with that command's
   * arguments; "code", as is all that follows; or just "data".
   */
  operand: "program" | "command" | "code" | "data";
  /** How many operands come before that one, such as ssh's host. */
  leading?: number;
  /** Options whose value is code, wherever they stand. */
  codeOption?: RegExp;
  /** Options whose value is data, and how to tell that from an operand. */
  dataOption?: RegExp;
  /** The option that makes an interpreter's program its text, and not its file. */
  inline?: RegExp;
  /** It takes no option after that text. */
  codeEndsOptions?: boolean;
  /** Given no program, it runs its standard input. */
  runsInput?: boolean;
  instead: string;
}

const AS_ARGUMENT = "Write the code without holes, and pass the value after it:";
const WRITE_THE_NAME = "Write the command's name yourself, and pass the value as its argument.";
const BY_SQL = "Use the sql operator, which binds its values.";

function wrapper(dataOption?: RegExp, more?: Partial<CodeTaker>): CodeTaker {
  return { operand: "command", dataOption, instead: WRITE_THE_NAME, ...more };
}

function interpreter(example: string, inline: RegExp, more?: Partial<CodeTaker>): CodeTaker {
  return { operand: "program", inline, runsInput: true, instead: `${AS_ARGUMENT} ${example}.`, ...more };
}

const TAKERS: [names: RegExp, taker: CodeTaker][] = [
  [
    /^((ba|da|a|z|k|mk|c|tc|fi)?sh)$/,
    interpreter(`bash -c 'echo "$1"' bash \${value}`, /^-[a-z]*c[a-z]*$/, {
      dataOption: /^([-+][a-z]*o|[-+]O)$/,
      codeEndsOptions: true,
    }),
  ],
  [
    /^(python|pypy)[\d.]*$/,
    interpreter("python3 -c 'import sys; …' ${value}", /^-[A-Za-z]*c$/, {
      dataOption: /^-[WX]$/,
      codeEndsOptions: true,
    }),
  ],
  [
    /^(node|nodejs|tsx|bun)$/,
    interpreter("node -e '… process.argv[1]' -- ${value}", /^(-e|-p|-pe|--eval|--print)$/, {
      dataOption: /^(-r|--require|--import|--loader|--env-file|--input-type)$/,
    }),
  ],
  [
    /^(perl|ruby|Rscript|lua|osascript)$/,
    interpreter("perl -e '… $ARGV[0]' -- ${value}", /^-\w*[eE]$/, { codeOption: /^-[eE]$/, dataOption: /^-[Ir]$/ }),
  ],
  [/^php$/, interpreter("php -r '… $argv[1]' -- ${value}", /^-r$/, { dataOption: /^-[dc]$/ })],
  [/^(pwsh|powershell|cmd)$/, { operand: "code", runsInput: true, instead: "Pass the value in env." }],
  [/^(source|\.)$/, { operand: "program", runsInput: true, instead: "Write the file's name yourself." }],
  [
    /^[gmn]?awk$/,
    {
      operand: "program",
      dataOption: /^-[Fv]$/,
      instead: `Pass it in the environment: X=\${value} awk '… ENVIRON["X"]'.`,
    },
  ],
  [
    /^g?sed$/,
    {
      operand: "program",
      codeOption: /^(-[nErsuz]*[ef]|--expression|--file)$/,
      instead: "Pass it in the environment: X=${value} perl -pe 's/old/$ENV{X}/'.",
    },
  ],
  [/^printf$/, { operand: "program", codeOption: /^-v$/, instead: "Write the format yourself: printf '%s' ${value}." }],
  [
    /^(eval|trap|alias|watch|parallel)$/,
    {
      operand: "code",
      instead: `Put the code in single quotes, and the value in a variable: x=\${value}; trap 'rm "$x"' EXIT.`,
    },
  ],
  [/^wait$/, { operand: "code", instead: "Its -p names a variable. Wait for $! or a variable of your own." }],
  [/^(compgen|complete)$/, { operand: "code", instead: "Match the value with case." }],
  [/^let$/, { operand: "code", instead: "Work it out in TypeScript, or use expr." }],
  [
    /^ssh$/,
    {
      operand: "code",
      leading: 1,
      codeOption: /^-[oF]$/,
      dataOption: /^-[46AaCfGgKkMNnqsTtVvXxYy]*[BbcDEeFIiJLlmOoPpQRSWw]$/,
      runsInput: true,
      instead: `The remote shell parses it again. Send it as input: printf '%s' \${value} | ssh host 'x=$(cat); …'.`,
    },
  ],
  [
    /^(su|runuser|script)$/,
    { operand: "data", codeOption: /^(-[a-z]*c|--command)$/, instead: "Use sudo -u, which takes a command in words." },
  ],
  [/^psql$/, { operand: "data", codeOption: /^(-[AXaqt]*c|--command)$/, instead: BY_SQL }],
  [/^(mysql|mariadb)$/, { operand: "data", codeOption: /^(-[BNs]*e|--execute)$/, instead: BY_SQL }],
  [
    /^(sqlite3|duckdb)$/,
    { operand: "code", leading: 1, dataOption: /^-(separator|nullvalue)$/, runsInput: true, instead: BY_SQL },
  ],
  [/^(test|\[)$/, { operand: "data", codeOption: /^-[vR]$/, instead: "Write the variable's name yourself." }],
  [
    /^(read|mapfile|readarray|unset|getopts)$/,
    { operand: "code", dataOption: /^-[dp]$/, instead: "Write the variable's name yourself." },
  ],
  [/^(command|builtin|nohup|setsid|busybox)$/, wrapper()],
  [/^exec$/, wrapper(/^-a$/)],
  [/^(sudo|doas)$/, wrapper(/^(-[A-Za-z]*[CDgpRrTtUu]|--(user|group|chdir))$/)],
  [/^env$/, wrapper(/^(-[uC]|--(unset|chdir))$/, { codeOption: /^(-S|--split-string)$/ })],
  [/^(nice|ionice|stdbuf|time)$/, wrapper(/^-[ncioef]$/)],
  [/^timeout$/, wrapper(/^(-[ks]|--(kill-after|signal))$/, { leading: 1 })],
  [/^(flock|chroot|taskset)$/, wrapper(/^-[wE]$/, { leading: 1 })],
  [/^xargs$/, wrapper(/^(-[0rt]*[adEILnPs]|--(max-args|max-procs|delimiter|arg-file))$/)],
];

export function takerNamed(command: string): CodeTaker | undefined {
  const name = command.slice(command.lastIndexOf("/") + 1).replace(/\.exe$/, "");
  return TAKERS.find(([names]) => names.test(name))?.[1];
}
