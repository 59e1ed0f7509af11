import { join } from "node:path";
import { NonRetryableError } from "@zonda/sdk/operator-kit";
import type { DbtResult, Reply } from "./protocol.ts";

const SHOWN = 10;
const FAILED = new Set(["error", "fail", "partial success", "runtime error"]);

class DbtError extends Error {
  override readonly name = "DbtError";
}

/** The task's output, or its failure. `expected` are the nodes that must have run, and `dir` is the project's folder. */
export function resultsOf(reply: Reply, expected: string[], dir: string): DbtResult[] {
  if (reply.type === "changed") {
    const advice = "Give atLoad the vars, env or profile that decide which nodes are enabled and what they ref.";
    const message = `dbt's graph in this run is not the one that it had when the DAG was loaded. It differs at ${listed(reply.ids, ", ")}. ${advice}`;
    throw new NonRetryableError(new DbtError(message));
  }
  if (reply.type !== "results") throw new DbtError(reply.type === "error" ? reply.message : "dbt built nothing.");
  const { results, succeeded } = reply;
  const failed = results.filter(({ status }) => FAILED.has(status));
  if (failed[0]) {
    const error = new DbtError(listed(failed.map(describeFailure), "\n\n"));
    // In V8's form, so that the failure's source is the node's own file.
    error.stack = `${error.name}: ${error.message}\n    at ${failed[0].id} (${join(dir, failed[0].file)}:1:1)`;
    throw error;
  }
  const ran = new Set(results.filter(({ status }) => status !== "skipped").map(({ id }) => id));
  const missed = expected.filter((id) => !ran.has(id));
  if (missed.length > 0) throw new DbtError(`dbt did not run ${listed(missed, ", ")}. See the log.`);
  if (!succeeded) throw new DbtError("dbt failed. See the log.");
  if (results.length === 0) throw new NonRetryableError(new DbtError("The selection matches nothing to build."));
  return results;
}

function describeFailure({ id, file, message = "" }: DbtResult): string {
  // It names a file in the task's own folder, which is gone.
  return `${id} (${file}) failed: ${message.replace(/\n\s*compiled code at .*/i, "").trim()}`;
}

function listed(items: string[], separator: string): string {
  const more = items.length > SHOWN ? [`and ${items.length - SHOWN} more`] : [];
  return [...items.slice(0, SHOWN), ...more].join(separator);
}
