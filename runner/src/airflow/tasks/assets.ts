import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { AssetChange, LookupServices, SeenAssetUpdate } from "@zonda/core/runs";
import { isPlainObject } from "@zonda/core/values";
import type { Json, JsonObject } from "../python/index.ts";
import { plainPythonForm, storedForm } from "./python-values.ts";
import { unsupported } from "./unsupported.ts";

/** An asset as the DAG's own file names it. Zonda itself knows only its URI. */
export type KnownAsset = JsonObject & { name: string; uri: string };

type AssetMessage = {
  name?: string | null;
  uri?: string | null;
  after?: string | null;
  before?: string | null;
  limit?: number | null;
  ascending?: boolean;
};

type Success = {
  task_outlets?: { type: string; name: string | null; uri: string | null }[] | null;
  outlet_events?:
    | { dest_asset_key: { uri: string }; extra: JsonObject; source_alias_name?: string; partition_key?: string }[]
    | null;
};

export function answerAssets(
  message: JsonObject,
  known: readonly KnownAsset[],
  services: LookupServices,
): Promise<Json> | undefined {
  switch (message.type) {
    case "GetAssetByName":
    case "GetAssetByUri":
      return Promise.resolve({ ...findAsset(message, known), type: "AssetResult" });
    case "GetAssetEventByAsset":
      return readEvents(message, findAsset(message, known), services);
    case "ValidateInletsAndOutlets":
      return Promise.resolve({ type: "InactiveAssetsResult", inactive_assets: [] });
    default:
      return undefined;
  }
}

export function assetEvent({ dagId, runId, taskId, mapIndex, at, data }: Omit<SeenAssetUpdate, "id">): JsonObject {
  const extra = data === undefined ? {} : plainPythonForm(data);
  return {
    timestamp: at.toISOString(),
    // Airflow's is always a dict, and the API takes any data.
    extra: isPlainObject(extra) ? extra : { data: extra },
    source_dag_id: dagId || null,
    source_run_id: runId || null,
    source_task_id: taskId || null,
    source_map_index: mapIndex,
  };
}

/** From Airflow's `SucceedTask`: one for each outlet, and one for each asset that was added to an alias among them. */
export function updatesOf(success: JsonObject): AssetChange[] {
  const { task_outlets, outlet_events } = success as Success;
  const [outlets, events] = [task_outlets ?? [], outlet_events ?? []];
  if (events.some(({ partition_key }) => partition_key)) throw unsupported("the partitions of an asset");
  const extras = new Map(
    events.filter((event) => !event.source_alias_name).map((event) => [event.dest_asset_key.uri, event.extra]),
  );
  const aliases = new Set(outlets.filter(({ type }) => type === "AssetAlias").map(({ name }) => name));
  const added = events.filter((event) => event.source_alias_name && aliases.has(event.source_alias_name));
  return [
    ...[...new Set(outlets.flatMap(({ uri }) => uri ?? []))].map((uri) => change(uri, extras.get(uri))),
    ...new Map(
      added.map(({ dest_asset_key: { uri }, extra }) => [JSON.stringify([uri, extra]), change(uri, extra)]),
    ).values(),
  ];
}

function change(uri: string, extra: JsonObject = {}): AssetChange {
  if (uri.length > LIMITS.assetUriLength)
    throw invalid(`An asset's URI is over the limit of ${LIMITS.assetUriLength} characters.`);
  if (Object.keys(extra).length === 0) return { uri };
  const data = storedForm(extra, `The extra of "${uri}"`);
  if (Buffer.byteLength(data) <= LIMITS.assetDataBytes) return { uri, data };
  throw invalid(
    `The extra of "${uri}" is over the limit of ${LIMITS.assetDataBytes / 1024} KiB. Pass a path or a URL instead.`,
  );
}

export function findAsset(message: JsonObject, known: readonly KnownAsset[]): KnownAsset {
  const { name, uri } = message as AssetMessage;
  const asset = known.find((each) => (uri ? each.uri === uri : each.name === name));
  if (asset) return asset;
  throw unsupported(`Asset.ref() to "${uri ?? name}", which this DAG does not also name with Asset()`);
}

async function readEvents(message: JsonObject, asset: KnownAsset, services: LookupServices): Promise<Json> {
  const { after, before, limit, ascending } = message as AssetMessage;
  const updates = await services.findAssetUpdates({
    uri: asset.uri,
    from: after ? new Date(after) : undefined,
    to: before ? new Date(before) : undefined,
    newestFirst: ascending === false,
    limit: limit || undefined,
  });
  const events = updates.map((update) => ({
    ...assetEvent(update),
    id: Number.parseInt(update.id.slice(-12), 16),
    asset,
    created_dagruns: [],
  }));
  return { type: "AssetEventsResult", asset_events: events };
}
