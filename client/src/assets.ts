import type { Api, CallOptions } from "./api.ts";
import { encoded, refuseUnknown } from "./arguments.ts";

/** What an update of an asset is given. */
export interface AssetUpdateOptions extends CallOptions {
  /** What the tasks of the runs that consume it read in `ctx.assets`. */
  data?: unknown;
  /** A name for the update. The same one sent again then counts once, so it is safe to repeat. */
  id?: string;
}

/** An update that has been stored. */
export interface AssetUpdate {
  /** The asset's. */
  uri: string;
  /** When it was first stored. */
  at: Date;
  /** The ids of the DAGs that it was delivered to. */
  consumers: string[];
}

export async function updateAsset(api: Api, uri: string, options: AssetUpdateOptions): Promise<AssetUpdate> {
  refuseUnknown("updateAsset", options, ["data", "id", "signal"]);
  const { data, id, signal } = options;
  const __args = { uri, id, encodedData: encoded(data, "The update's data") };
  const { updateAsset: update } = await api.mutate(
    { updateAsset: { __args, at: true, deliveries: { dagId: true } } },
    { signal },
  );
  return { uri, at: new Date(update.at), consumers: update.deliveries.map(({ dagId }) => dagId) };
}
