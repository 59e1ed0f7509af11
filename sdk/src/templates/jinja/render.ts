import { mapInputLater } from "../../authoring/build/input.ts";
import { targetOf } from "../../authoring/build/refs.ts";
import type { CallScope } from "../../runtime/call.ts";
import { fill } from "../text/fill.ts";
import type { Part } from "../text/parts.ts";
import { makeupOf, type Template, type TextStyle } from "../text/pieces.ts";
import { RUN_NAMES } from "./airflow-names.ts";
import { compile } from "./compile.ts";
import { Fragment } from "./python.ts";
import { Renderer } from "./renderer.ts";
import { Scope } from "./scope.ts";
import { forTemplate, NotFetched, storesOf } from "./stores.ts";
import { blamingLine } from "./template-error.ts";

/** A template's parts in one call of users' code. */
export async function render(template: Template, style: TextStyle, call: CallScope): Promise<readonly Part[]> {
  const { program, names } = compile(template);
  const scope = new Scope();
  const setting = { dag: call.dag, order: call.order, params: call.params, stores: storesOf(call) };
  const given = Array.from(names.keys(), async (name) => {
    if (Object.hasOwn(template.value, name)) scope.set(name, await givenValue(template.value[name], style, call));
    else if (Object.hasOwn(RUN_NAMES, name)) scope.set(name, RUN_NAMES[name]?.(setting));
  });
  await Promise.all(given);

  const renderer = new Renderer(style.listSeparator);
  while (true) {
    try {
      return blamingLine(template, () => renderer.render(program, scope));
    } catch (stop) {
      if (!(stop instanceof NotFetched)) throw stop;
      await stop.fetched.catch((error: unknown) =>
        blamingLine(template, () => {
          throw renderer.atLine(error);
        }),
      );
    }
  }
}

async function givenValue(value: unknown, style: TextStyle, call: CallScope): Promise<unknown> {
  const resolved = await mapInputLater(value, (leaf) => {
    const makeup = makeupOf(leaf);
    if (makeup) return fill(makeup.pieces, style, call).then((parts) => new Fragment(parts));
    return targetOf(leaf) && call.resolve(leaf);
  });
  return forTemplate(resolved, call.dag.timezone);
}
