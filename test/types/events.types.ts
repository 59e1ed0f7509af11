// What must compile, and what must not. tsc checks this file; nothing runs it.
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { dag, type OutputOf, text, waitForEvent } from "zonda";

const paid = dag("paid", { params: z.object({ id: z.number(), tags: z.array(z.string()) }) }, (d) => {
  // @ts-expect-error a list is no key
  waitForEvent("paid", { key: d.params.tags });
  const schema = z.object({ cents: z.string().transform(Number) });
  return {
    checked: d.task("checked", waitForEvent("paid", { key: d.params.id, schema })),
    unchecked: d.task("unchecked", waitForEvent("paid", { key: text`order/${d.params.id}` })),
  };
});
expectTypeOf<OutputOf<typeof paid>>().toEqualTypeOf<{ checked: { cents: number }; unchecked: unknown }>();
