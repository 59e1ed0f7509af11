import { decode } from "@zonda/core/codec";
import { Refusal } from "@zonda/core/refusal";
import { cancelRun } from "@zonda/engine/commands/cancel";
import { triggerRun } from "@zonda/engine/commands/trigger";
import { readRun } from "../reads/runs.ts";
import { builder } from "./builder.ts";
import { DagRunType, runNameArguments } from "./run.ts";

builder.mutationFields((t) => ({
  triggerRun: t.field({
    type: DagRunType,
    description: "Makes a run of a DAG's latest version. The run is stored before this answers.",
    args: {
      dagId: t.arg.string({ required: true, description: "The DAG's id." }),
      params: t.arg({ type: "JSON", description: "An object that the DAG's schema accepts." }),
      encodedParams: t.arg.string({ description: "In place of `params`: the same in the form of `Value.encoded`." }),
      runId: t.arg.string({ description: "A name for the run. The same trigger sent again then gives the same run." }),
      logicalDate: t.arg.string({ description: "Such as 2026-03-04, in the DAG's time zone. By default, now." }),
    },
    async resolve(_, { dagId, runId, logicalDate, ...given }, { engine }) {
      const request = { dagId, runId: runId ?? undefined, logicalDate: logicalDate ?? undefined };
      return readRun(engine.prisma, await triggerRun(engine, { ...request, params: paramsOf(given) }));
    },
  }),
  cancelRun: t.field({
    type: DagRunType,
    description: "Stops a run's tasks and starts no more. A run that has ended another way is a CONFLICT.",
    args: runNameArguments,
    resolve: async (_, name, { engine, caller }) => readRun(engine.prisma, await cancelRun(engine, name, caller.name)),
  }),
}));

function paramsOf({ params, encodedParams }: { params?: unknown; encodedParams?: string | null }): unknown {
  if (encodedParams == null) return params;
  if (params != null) throw new Refusal("INVALID", "Give `params` or `encodedParams`, not both.");
  try {
    return decode(encodedParams);
  } catch {
    throw new Refusal("INVALID", "`encodedParams` is not in the form of `Value.encoded`. Plain JSON goes in `params`.");
  }
}
