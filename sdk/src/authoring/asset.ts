import { assetUri } from "./build/assets.ts";
import { atCallSite, callSite } from "./errors.ts";

/** Data that one DAG makes and others wait for, such as a table or a file. */
export interface Asset {
  /** What names it. Assets with the same URI are the same asset. */
  readonly uri: string;
}

/**
 * Names some data. A task that lists it in `outlets` updates it by succeeding, and that starts the DAGs that have it
 * in `schedule.assets`. The URI is only a name: two assets are the same if their URIs are.
 */
export function asset(uri: string): Asset {
  return { uri: atCallSite(callSite(asset), "asset()", () => assetUri(uri, "the URI")) };
}
