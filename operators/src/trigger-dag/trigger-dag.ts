import type { Dag, Lazy, Operator, WithParams } from "@zonda/sdk";
import { makeOperator, read, required } from "@zonda/sdk/operator-kit";

const readOptions = read.options({
  params: read.lazy(read.plainObject),
  logicalDate: read.lazy(read.date),
  wait: read.boolean,
});
const readArgs = read.options({ dag: read.dagId, params: read.plainObject, logicalDate: read.date });

/** Makes a run of another DAG. A retry rejoins the run that it made. With `wait`, that run's failure fails this task. */
export function triggerDag<P = unknown>(
  target: Dag<P> | Lazy<string>,
  ...options: WithParams<
    P,
    {
      /** The new run's params. */
      params?: Lazy<NoInfer<P>>;
      /** The date that the new run is for. */
      logicalDate?: Lazy<Date>;
      /** Whether this task lasts until that run ends. Default false. */
      wait?: boolean;
    }
  >
): Operator<{ runId: string }>;
export function triggerDag(target: unknown, options: unknown = {}): Operator<{ runId: string }> {
  return makeOperator(triggerDag, "triggerDag", () => {
    const dag = read.lazy(read.dagId)(target, "the target");
    const { wait, ...request } = readOptions(options, "options");
    return {
      args: { dag, params: {}, ...request },
      trigger: {
        dagId: typeof dag === "string" ? dag : undefined,
        wait,
        request(args) {
          const { dag: dagId, ...run } = readArgs(args, "options");
          return { dagId: required(dagId, "triggerDag(): the target"), ...run };
        },
      },
    };
  });
}
