import type { Failure, SourcePosition } from "@zonda/core/errors";
import { builder } from "./builder.ts";

export const SourcePositionType = builder.objectRef<SourcePosition>("SourcePosition").implement({
  description: "A place in the user's own code.",
  fields: (t) => ({
    file: t.exposeString("file", { description: "The path from the DAG folder, with forward slashes." }),
    line: t.exposeInt("line", { description: "Counted from 1." }),
    column: t.exposeInt("column", { description: "Counted from 1." }),
  }),
});

export const FailureType = builder.objectRef<Failure>("Failure").implement({
  description: "An error, as it was stored.",
  fields: (t) => ({
    name: t.exposeString("name", { description: "Its class, such as TypeError." }),
    message: t.exposeString("message", { description: "What went wrong." }),
    stack: t.exposeString("stack", { nullable: true, description: "The stack trace." }),
    source: t.expose("source", { type: SourcePositionType, nullable: true, description: "Where it arose." }),
  }),
});
