import { mapInputLater } from "../build/input.ts";
import { targetOf } from "../build/refs.ts";
import type { Call } from "../run/call.ts";
import { fill } from "../text/fill.ts";
import type { Part } from "../text/parts.ts";
import { makeupOf, type Template, type TextStyle } from "../text/pieces.ts";
import { AIRFLOW_NAMES } from "./airflow-names.ts";
import { compile } from "./compile.ts";
import { Environment } from "./engine.ts";
import { Fragment } from "./python.ts";
import { Renderer } from "./renderer.ts";
import { forTemplate, NotFetched } from "./stores.ts";
import { blamingLine } from "./template-error.ts";
import { wrap } from "./values.ts";

/** A template's parts in one call of users' code. */
export async function render(template: Template, style: TextStyle, call: Call): Promise<readonly Part[]> {
  const { program, names } = compile(template);
  const scope = new Environment();
  const given = Array.from(names.keys(), async (name) => {
    if (Object.hasOwn(template.value, name))
      scope.variables.set(name, wrap(await givenValue(template.value[name], style, call)));
    else if (Object.hasOwn(AIRFLOW_NAMES, name)) scope.variables.set(name, wrap(AIRFLOW_NAMES[name]?.(call)));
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

async function givenValue(value: unknown, style: TextStyle, call: Call): Promise<unknown> {
  const resolved = await mapInputLater(value, (leaf) => {
    const makeup = makeupOf(leaf);
    if (makeup) return fill(makeup.pieces, style, call).then((parts) => new Fragment(parts));
    return targetOf(leaf) && call.resolve(leaf);
  });
  return forTemplate(resolved, call.dag.timezone);
}
