export { findAssetUpdates } from "./find-updates.ts";
export {
  type Asset,
  type AssetDelivery,
  type AssetUpdate,
  type DagLink,
  LINK_KINDS,
  listAssets,
  listAssetUpdates,
  listConsumedUpdates,
  listPendingUpdates,
  readAsset,
  readAwaitedAssets,
  readDagLinks,
  readDeliveries,
  readUpdateData,
} from "./reads.ts";
