import type { Json, JsonObject } from "../python/index.ts";
import { findAsset, type KnownAsset } from "./assets.ts";
import type { PythonTaskCall } from "./call.ts";
import { plainPythonForm, storedForm } from "./python-values.ts";

const MESSAGE = /^(Get|Set|Delete|Clear)(Task|Asset)StateStore/;

/** Serves `task_state_store` and `asset_state_store`. */
export function answerStores(
  message: JsonObject,
  known: readonly KnownAsset[],
  { services, execution: { taskId, mapIndex } }: PythonTaskCall,
): Promise<Json> | undefined {
  const [, verb, kind] = MESSAGE.exec(message.type as string) ?? [];
  if (!kind) return undefined;
  const owner = kind === "Task" ? { taskId, mapIndex } : { uri: findAsset(message, known).uri };
  const key = message.key as string;
  if (verb === "Get") {
    return services
      .readStoreEntry(owner, key)
      .then(
        (data): Json => (data === undefined ? null : { type: `${kind}StateStoreResult`, value: plainPythonForm(data) }),
      );
  }
  const change =
    verb === "Set"
      ? services.writeStoreEntry(owner, key, storedForm(message.value, `The stored state "${key}"`))
      : services.deleteStoreEntries(owner, verb === "Delete" ? key : undefined);
  return change.then(() => null);
}
