// How ES modules and CommonJS see each other's exports.
import { type Module, SyntheticModule } from "node:vm";
import type { Target } from "../../protocol/bundle-modules.ts";

/** A module with these exports, for a bundle's modules to link to. */
export async function standIn(exports: object): Promise<Module> {
  const entries = Object.entries(exports);
  const module = new SyntheticModule(
    entries.map(([name]) => name),
    () => {
      for (const [name, value] of entries) module.setExport(name, value);
    },
  );
  await module.link(() => module);
  await module.evaluate();
  return module;
}

export function undefinedNames({ optionalNames = [] }: Target): object {
  return Object.fromEntries(optionalNames.map((name) => [name, undefined]));
}

export function exportsOfCommonJs(exported: unknown, { optionalNames = [], honoursEsModule }: Target): object {
  const all = Object(exported) as Record<string, unknown>;
  const isList = typeof exported === "string" || Array.isArray(exported) || ArrayBuffer.isView(exported);
  const names = [...(isList ? [] : Object.keys(all)), ...optionalNames];
  const named = Object.fromEntries(names.map((name) => [name, valueOf(all, name)]));
  return { ...named, default: honoursEsModule && all["__esModule"] ? all["default"] : exported };
}

/** As in Node, a getter that throws fails only the code that reads it from the default export. */
function valueOf(all: Record<string, unknown>, name: string): unknown {
  try {
    return all[name];
  } catch {
    return undefined;
  }
}

/** Compiled CommonJS takes `default` from what it requires only if that has the mark. */
export function withEsModuleMark(namespace: object): object {
  const marked = Object.defineProperty({}, "__esModule", { value: true });
  for (const name of Object.getOwnPropertyNames(namespace).filter((each) => each !== "__esModule")) {
    Object.defineProperty(marked, name, { enumerable: true, get: (): unknown => Reflect.get(namespace, name) });
  }
  return marked;
}
