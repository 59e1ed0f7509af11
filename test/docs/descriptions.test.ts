import { relative } from "node:path";
import { ModifierFlags } from "typescript/ast";
import { API, isUnionType, SignatureKind, SymbolFlags } from "typescript/sync";
import { expect, test } from "vitest";
import { exports as entryPoints } from "../../package.json";
import { CHECKOUT } from "../support/cli.ts";

const sources = Object.values(entryPoints)
  .filter((entry) => typeof entry === "object")
  .map(({ types }) => CHECKOUT + types.replace("./dist/types/", "").replace(".d.ts", ".ts"));

const isOurs = ({ declarations: [first] }) => first && !/node_modules|generated|\.d\.ts$/.test(first.path);

const isHidden = ({ name, declarations: [first] }) =>
  /^(__@|#)/.test(name) || first.resolve().modifierFlags & ModifierFlags.NonPublicAccessibilityModifier;

/** Every export, and every field and method that can be reached from one through members, elements and parameters. */
function publicSymbols(checker) {
  const found = new Set();
  const types = new Set();
  for (const source of sources) {
    for (const exported of checker.getExportsOfModule(checker.getSymbolOfSourceFile(source))) {
      const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      found.add(symbol);
      types.add(
        symbol.flags & SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol),
      );
    }
  }
  // The set grows while it is read.
  for (const type of types) {
    for (const inner of typesWithin(checker, type)) types.add(inner);
    for (const member of checker.getPropertiesOfType(type).filter(isOurs)) {
      const declared = checker.getSymbolOfNode(member.declarations[0].resolve());
      if (found.has(declared) || isHidden(declared)) continue;
      found.add(declared);
      types.add(checker.getTypeOfSymbol(member));
    }
  }
  return [...found];
}

function typesWithin(checker, type) {
  if (isUnionType(type)) return type.getTypes();
  if (checker.isArrayType(type) || checker.isTupleType(type)) return checker.getTypeArguments(type);
  const parameters = checker.getSignaturesOfType(type, SignatureKind.Call).flatMap((each) => each.getParameters());
  return [
    ...parameters.filter(isOurs).map((parameter) => checker.getTypeOfSymbol(parameter)),
    ...checker.getIndexInfosOfType(type).map(({ valueType }) => valueType),
  ];
}

function placeOf({ name, declarations: [first] }) {
  const node = first.resolve();
  const file = node.getSourceFile();
  return `${relative(CHECKOUT, file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1} ${name}`;
}

test("every public name, and every field of a public type or of a function's options, has a description", () => {
  using api = new API({ cwd: CHECKOUT });
  const { options } = api.parseConfigFile(`${CHECKOUT}tsconfig.json`);
  const { checker } = api.createProgram(sources, options).getProject();
  const symbols = publicSymbols(checker);
  expect(symbols.map(({ name }) => name)).toEqual(expect.arrayContaining(["dag", "retries", "wildcard", "nextRuns"]));
  expect(symbols.filter((symbol) => !symbol.getDocumentationComment(checker)).map(placeOf)).toEqual([]);
});
