// Every DAG file loads this module, so it does not import the template engine, which brings luxon with it.

import { performance } from "node:perf_hooks";
import { plainObject, string } from "../build/readers.ts";
import { includedFile } from "../include.ts";
import type { Hole, Text } from "../ref.ts";
import type { TemplatePiece } from "./pieces.ts";
import { hole, makeText } from "./text.ts";

/**
 * A Jinja template with Airflow's names, such as `ds`, `params`, `var.value.x` and `macros.ds_add`, and with `values`.
 * Each `{{ }}` is a hole: in SQL `'{{ ds }}'` binds as `{{ ds }}` does, and a name needs `{{ x | ident }}`.
 * Call it while the DAG is built: `ctx.call` refuses one that a body made.
 *
 * @example
 * shell(jinja("./load.sh {{ ds }} {{ path }}", { path: extract.output.path }));
 */
export function jinja(source: string, values?: Record<string, Hole>): Text {
  return makeText(jinja, "jinja", (site) => [
    template({ source: string(source, "the source").replaceAll("\r\n", "\n"), site }, values),
  ]);
}

/**
 * The same from a file, whose path is relative to the calling module. The file is stored in the DAG's version, and
 * editing it reloads the DAG.
 *
 * @example
 * sql("warehouse", file("./load.sql"));
 */
export function file(path: string, values?: Record<string, Hole>): Text {
  return makeText(file, "file", (site) => {
    const { path: absolute, text: source } = includedFile(path, site);
    return [template({ source, file: { path, absolute }, site }, values)];
  });
}

function template(written: Pick<TemplatePiece, "source" | "file" | "site">, values: unknown = {}): TemplatePiece {
  const named = Object.entries(plainObject(values, "values"));
  const value = Object.fromEntries(named.map(([name, each]) => [name, hole(each, `values.${name}`)]));
  return { type: "template", ...written, value, madeAt: performance.now() };
}
