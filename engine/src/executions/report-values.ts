import type { Report, ValueName } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";

/** The report with something else in the place of each value that it will leave in the table "Value". */
export async function rewriteValues(
  report: Report,
  rewrite: (data: Encoded, name: ValueName) => Encoded | Promise<Encoded>,
): Promise<Report> {
  let { outcome } = report;
  if (outcome.type === "success" && outcome.output !== undefined) {
    outcome = { ...outcome, output: await rewrite(outcome.output, "output") };
  } else if (outcome.type === "expanded") {
    const items = outcome.items.map(async (item, at) => rewrite(item, `item:${at}`));
    outcome = { ...outcome, items: await Promise.all(items) };
  }
  const xcoms = (report.xcoms ?? []).map(
    async ([key, data]): Promise<[string, Encoded]> => [key, await rewrite(data, `xcom:${key}`)],
  );
  return { ...report, outcome, xcoms: await Promise.all(xcoms) };
}
