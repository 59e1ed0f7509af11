import { followLog, type LogPage, readLog } from "@zonda/engine/logs";
import { runNameArguments } from "./arguments.ts";
import { builder } from "./builder.ts";

const LogPageType = builder.objectRef<LogPage>("LogPage").implement({
  description: "A stretch of a log. Offsets count UTF-16 units, as JavaScript does.",
  fields: (t) => ({
    attempt: t.exposeInt("attempt", { description: "Whose log it is. 0 for the run's own, and a mapped task's own." }),
    text: t.exposeString("text", { description: "What was printed. It may end in the middle of a line." }),
    snapshot: t.exposeBoolean("snapshot", {
      description: "Whether `text` begins the log, and replaces what was sent before, as it may after a restore.",
    }),
    offset: t.exposeInt("offset", { description: "Where `text` ends, and so where the next page begins." }),
    size: t.exposeInt("size", { description: "The length of the whole log so far." }),
    finished: t.exposeBoolean("finished", { description: "Whether this is its end, and nothing more is to come." }),
    cursor: t.exposeString("cursor", { description: "The attempt and the offset, for `logUpdates` to go on from." }),
  }),
});

const logArguments = builder.args((t) => ({
  taskId: t.string({ description: "Without one, the run's own log: its params check and its notifiers." }),
  mapIndex: t.int({
    description: "Which element of a map. Without one, a mapped task's log is that of making its list.",
  }),
  attempt: t.int({ description: "By default the latest, or the first if none has started." }),
  offset: t.int({ description: "Where to begin. By default, 0." }),
}));

builder.queryField("log", (t) =>
  t.field({
    type: LogPageType,
    description: "A page of a log, of about 256,000 characters. There is more while its `offset` is below its `size`.",
    args: { ...runNameArguments, ...logArguments },
    complexity: { field: 2_000 },
    resolve: (_, args, { session }) => readLog(session, args),
  }),
);

builder.subscriptionField("logUpdates", (t) =>
  t.field({
    type: LogPageType,
    description: "A log as it grows. It ends when the attempt is over and all is sent.",
    args: {
      ...runNameArguments,
      ...logArguments,
      after: t.arg.string({ description: "The `cursor` of the last page, in place of `attempt` and `offset`." }),
    },
    subscribe: (_, args, { session }) => followLog(session, args),
    resolve: (page: LogPage) => page,
  }),
);
