import type { SyntaxNode } from "unbash";

/** Stands for a hole while a script is parsed. To bash it is an ordinary character, though not one of a name. */
export const MARK = "\uE000";

/** Why no value may stand somewhere, and what to write. */
export interface Ban {
  where: string;
  instead: string;
  /** It rests on a guess, so a variable is the way to say that the value is no code. */
  sparesVariables?: boolean;
  /** It holds only in one of bash's own expansions with no quotes around it. */
  onlyIfSplit?: boolean;
}

export const BANS = {
  arithmetic: {
    where: "is in arithmetic, where bash would evaluate its value",
    instead: "Compare with [ ${a} -lt ${b} ], and calculate with expr or in TypeScript.",
  },
  subscript: { where: "is in an array's subscript, which bash evaluates", instead: "Pick the element in TypeScript." },
  evaluated: { where: "is the value of a variable that bash evaluates", instead: "Use another variable." },
  indirect: { where: "is in ${!…} or ${…@P}, where bash evaluates it", instead: "Choose the value with case." },
  expansion: { where: "is inside bash's own ${…}", instead: "Choose the value in TypeScript, or with if." },
  backticks: { where: "is inside backticks", instead: "Write $(…)." },
  dollarQuotes: { where: `is inside $'…' or $"…"`, instead: "Close the quotes before it." },
  pattern: { where: "is in a pattern or in braces", instead: "Put the word in double quotes. For a range, use seq." },
  name: { where: "is a name", instead: "Write the name yourself." },
  descriptor: { where: "follows >& or <&, where bash expands it twice", instead: "For a file, write > or &>." },
  quotedDocument: {
    where: "is in a quoted here-document, where bash expands nothing",
    instead: "Leave out the quotes: <<EOF.",
  },
} satisfies Record<string, Ban>;

const NUMERIC_TESTS = /^-(eq|ne|lt|le|gt|ge)$/;
const EVALUATED_VARIABLES = /^(S?RANDOM|OPTIND|SECONDS|HISTCMD|PS[0-4]|BASH_ENV|PROMPT_COMMAND)$/;

/** What bash's own syntax forbids a hole in `node`, however deep in it. `child` is the one that holds the hole. */
export function syntaxBan(node: SyntaxNode, child: SyntaxNode | undefined): Ban | undefined {
  switch (node.type) {
    case "ArithmeticExpansion":
    case "ArithmeticCommand":
      return BANS.arithmetic;
    case "ArithmeticFor":
      return child === node.body ? undefined : BANS.arithmetic;
    case "TestBinary":
      return NUMERIC_TESTS.test(node.operator) ? BANS.arithmetic : undefined;
    case "TestUnary":
      return /^-[vR]$/.test(node.operator) ? BANS.name : undefined;
    case "ParameterExpansion":
      return BANS.expansion;
    case "CommandExpansion":
      return isBackticks(node) ? BANS.backticks : undefined;
    case "AnsiCQuoted":
    case "LocaleString":
      return BANS.dollarQuotes;
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return BANS.pattern;
    case "For":
    case "Select":
    case "Function":
    case "Coproc":
      return child && child === node.name ? BANS.name : undefined;
    case "Assignment":
      if (child !== node.value) return BANS.subscript;
      return EVALUATED_VARIABLES.test(node.name) ? BANS.evaluated : undefined;
    case "ArrayValue":
      return child?.type === "Word" && keyOf(child.text).includes(MARK) ? BANS.subscript : undefined;
    case "Redirect":
      return node.operator.endsWith("&") ? BANS.descriptor : undefined;
    case "HereDoc":
      if (child !== node.body) return BANS.name;
      return node.delimiter?.quoted ? BANS.quotedDocument : undefined;
    default:
      return undefined;
  }
}

/** The variables whose values `node` has bash evaluate, among other words. */
export function namesInArithmetic(node: SyntaxNode): string[] {
  const texts: (string | undefined)[] = [];
  if (node.type === "ArithmeticWord") texts.push(node.value);
  if (node.type === "TestBinary" && NUMERIC_TESTS.test(node.operator)) texts.push(node.left.text, node.right.text);
  if (node.type === "ParameterExpansion" || node.type === "Assignment") texts.push(node.index?.text);
  if (node.type === "Slice") texts.push(node.offset.text, node.length?.text);
  if (node.type === "Command") {
    const words = [node.name, ...node.args].map((word) => word?.text).join(" ");
    if (/^(let |(declare|typeset|local) -\w*i)/.test(words)) texts.push(words);
  }
  return texts.flatMap((text) => text?.match(/[A-Za-z_]\w*/g) ?? []);
}

/** The variables that `node` makes arrays of, among other words. */
export function namesOfArrays(node: SyntaxNode): string[] {
  if (node.type === "Assignment") return node.index || node.value.type === "ArrayValue" ? [node.name] : [];
  if (node.type !== "Command") return [];
  const words = [node.name, ...node.args].map((word) => word?.text).join(" ");
  return /^(mapfile|readarray|(declare|typeset|local|read) (.* )?-\w*[aA])/.test(words)
    ? (words.match(/\w+/g) ?? [])
    : [];
}

/** Of an element such as `[key]=value`. */
function keyOf(element: string): string {
  return /^\[.*\]\+?=/s.exec(element)?.[0] ?? "";
}

export function isBackticks(node: SyntaxNode): boolean {
  return node.type === "CommandExpansion" && node.text.startsWith("`");
}
