import { cancelRun } from "@zonda/engine/runs/cancel";
import { triggerRun } from "@zonda/engine/runs/trigger";
import { readRun } from "../reads/runs.ts";
import { dagIdArgument, given, givenValue, paramsArguments, runNameArguments } from "./arguments.ts";
import { builder } from "./builder.ts";
import { DagRunType } from "./run.ts";

builder.mutationFields((t) => ({
  triggerRun: t.field({
    type: DagRunType,
    description: "Makes a run of a DAG's latest version. The run is stored before this answers.",
    args: {
      ...dagIdArgument,
      ...paramsArguments,
      runId: t.arg.string({ description: "A name for the run. The same trigger sent again then gives the same run." }),
      logicalDate: t.arg.string({ description: "Such as 2026-03-04, in the DAG's time zone. By default, now." }),
    },
    async resolve(_, { params, encodedParams, ...args }, { engine }) {
      const request = { ...given(args), params: givenValue("params", params, encodedParams) };
      return readRun(engine.prisma, await triggerRun(engine, request));
    },
  }),
  cancelRun: t.field({
    type: DagRunType,
    description: "Stops a run's tasks and starts no more. A run that has ended another way is a CONFLICT.",
    args: runNameArguments,
    resolve: async (_, name, { engine, caller }) => readRun(engine.prisma, await cancelRun(engine, name, caller.name)),
  }),
}));
