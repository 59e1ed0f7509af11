import type { Dag, Lazy, Operator, WithParams } from "@zonda/sdk/index";
import {
  boolean,
  dagIdOf,
  date,
  encode,
  identifier,
  lazy,
  makeOperator,
  options as optionsOf,
  plainObject,
  required,
  waitPolicy,
} from "@zonda/sdk/operator-kit";

const readOptions = optionsOf({ params: lazy(plainObject), logicalDate: lazy(date), wait: boolean });
const readArgs = optionsOf({ dag: identifier, params: plainObject, logicalDate: date });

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
    const dag = lazy(dagIdOf)(target, "the target");
    const { wait, ...request } = readOptions(options, "options");
    return {
      args: { dag, params: {}, ...request },
      triggers: typeof dag === "string" ? dag : undefined,
      waiting: wait ? waitPolicy({}) : undefined,
      async body({ args, services }) {
        const { dag: given, params = {}, logicalDate } = readArgs(args, "options");
        const dagId = required(given, "triggerDag(): the target");
        const encoded = encode(params, `The params for "${dagId}"`);
        const { runId } = await services.triggerRun({ dagId, params: encoded, logicalDate });
        return wait ? { wait: { type: "run", dagId, runId } } : { output: { runId } };
      },
    };
  });
}
