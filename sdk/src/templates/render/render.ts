import type { TemplateContext } from "../airflow/context.ts";
import { RUN_NAMES } from "../airflow/names.ts";
import { forTemplate, NotFetched } from "../airflow/stores.ts";
import { compile, type Template } from "../compile.ts";
import type { Part } from "../parts.ts";
import { Renderer } from "./renderer.ts";
import { Scope } from "./scope.ts";

/** A template's parts in one execution. `resolveValue` is asked only about the template's own values that it reads. */
export async function render(
  template: Template,
  context: TemplateContext,
  listSeparator: string,
  resolveValue: (value: unknown) => Promise<unknown>,
): Promise<readonly Part[]> {
  const { program, names } = compile(template);
  const scope = new Scope();
  const given = Array.from(names.keys(), async (name) => {
    if (Object.hasOwn(template.value, name)) {
      scope.set(name, forTemplate(await resolveValue(template.value[name]), context.dag.timezone));
    } else if (Object.hasOwn(RUN_NAMES, name)) scope.set(name, RUN_NAMES[name]?.(context));
  });
  await Promise.all(given);

  const renderer = new Renderer(listSeparator);
  while (true) {
    try {
      return renderer.render(program, scope);
    } catch (stop) {
      if (!(stop instanceof NotFetched)) throw stop;
      await stop.fetched.catch((error: unknown) => {
        throw renderer.atLine(error);
      });
    }
  }
}
