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
  readDagLinks,
  readDeliveries,
} from "./reads.ts";
