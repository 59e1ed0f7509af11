import type { Dag, Lazy, Operator, OutputOf, ParamsOf, WithParams } from "@zonda/sdk";
import { makeOperator, read, required } from "@zonda/sdk/operator-kit";

const readOptions = read.options({
  params: read.lazy(read.plainObject),
  logicalDate: read.lazy(read.date),
  labels: read.lazy(read.plainObject),
  wait: read.boolean,
});
const readArgs = read.options({
  dag: read.dagId,
  params: read.plainObject,
  logicalDate: read.date,
  labels: read.plainObject,
});

type Options<D extends Dag, Wait> = WithParams<
  ParamsOf<D>,
  {
    /** The new run's params. */
    params?: Lazy<ParamsOf<D>>;
    /** The date that the new run is for. */
    logicalDate?: Lazy<Date>;
    /** The new run's labels. `d.run.labels` passes on those of this run. */
    labels?: Lazy<Record<string, string>>;
  } & Wait
>;

/** Makes a run of another DAG, and lasts until that ends. It gives that run's output, and fails if that run does. */
export function triggerDag<D extends Dag = Dag>(
  target: D | Lazy<string>,
  options: NoInfer<
    NonNullable<
      Options<
        D,
        {
          /** Whether this task lasts until that run ends. */
          wait: true;
        }
      >[0]
    >
  >,
): Operator<{ runId: string; output: OutputOf<D> }>;
/** Makes a run of another DAG. A retry rejoins the run that it made. */
export function triggerDag<D extends Dag = Dag>(
  target: D | Lazy<string>,
  ...options: Options<
    NoInfer<D>,
    {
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
