import { commands } from "@zonda/engine/access";
import { listState, shownState, type StateRow } from "@zonda/engine/state";
import { given } from "./arguments.ts";
import { builder } from "./builder.ts";
import { DagType } from "./dag.ts";
import { ValueType } from "./value.ts";

const StateEntryType = builder.objectRef<StateRow>("StateEntry").implement({
  description: "One value of `ctx.state`.",
  fields: (t) => ({
    key: t.string({
      nullable: true,
      description: "The key of the runs that share it. Null for the runs that have none.",
      resolve: ({ key }) => key || null,
    }),
    name: t.exposeString("name", { description: "What tasks call it." }),
    value: t.field({
      type: ValueType,
      description: "What was set.",
      resolve: (row, _, { session }) => shownState(session, row),
    }),
    runId: t.exposeString("runId", { description: "The run that set it, which may have been cleaned away." }),
    taskId: t.exposeString("taskId", { description: "The task that set it." }),
    updatedAt: t.expose("updatedAt", { type: "DateTime", description: "When that task succeeded." }),
  }),
});

builder.prismaObjectField(DagType, "stateEntries", (t) =>
  t.connection(
    {
      type: StateEntryType,
      description: "What its tasks keep in `ctx.state`, by key and name.",
      args: {
        key: t.arg.string({ description: "Only those of this key." }),
        name: t.arg.string({ description: "Only those of this name." }),
      },
      resolve: ({ id }, args, { session }) => listState(session, args, id),
    },
    { name: "StateEntryConnection", description: "A page of state." },
    { name: "StateEntryEdge" },
  ),
);

builder.mutationField("resetState", (t) =>
  t.int({
    description:
      "Unsets a DAG's state, and gives how many values that was. A run that has read one can't write it back.",
    args: {
      dagId: t.arg.string({ required: true, description: "The DAG's id." }),
      key: t.arg.string({ description: "That of this key. By default that of the runs with no key." }),
      allKeys: t.arg.boolean({ description: "That of every key." }),
      name: t.arg.string({ description: "Only this name. By default all." }),
    },
    resolve: (_, args, { session }) => commands.resetState(session, given(args)),
  }),
);
