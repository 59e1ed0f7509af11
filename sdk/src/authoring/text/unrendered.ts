import { AIRFLOW_NAMES } from "../../templates/airflow/names.ts";
import { mapLeaves } from "../../templates/leaves.ts";
import { type CallSite, DagError } from "../errors.ts";
import { textContentOf } from "./pieces.ts";

/** A name that is printed, filtered or read from. Docker's `{{.Id}}`, dbt's `{{ var("x") }}` and `'{{a,b}}'` are none. */
const PRINTED_NAME = /\{\{-?\s*(\w+)\s*(?:[.|[+~-][^{}\n]{0,100})?\}\}/g;

/** Airflow would fill these in. Left as they are, they make a script or a query that succeeds on the wrong data. */
export function refuseUnrendered(subject: string, value: unknown, site: CallSite): void {
  mapLeaves(value, (leaf) => {
    const pieces = textContentOf(leaf)?.pieces ?? [];
    const texts = typeof leaf === "string" ? [leaf] : pieces.flatMap((each) => (each.type === "text" ? each.text : []));
    for (const text of texts) {
      for (const [written, name = ""] of text.matchAll(PRINTED_NAME)) {
        if (!Object.hasOwn(AIRFLOW_NAMES, name)) continue;
        throw new DagError(
          `${subject}: ${written} would not be filled in, since only jinja("…") and file() make a template. Use one of those. To keep it as it is, put it in a hole: text\`… \${${JSON.stringify(written)}}\`.`,
          site,
        );
      }
    }
  });
}
