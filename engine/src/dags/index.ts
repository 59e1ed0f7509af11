export {
  type DagRow,
  listDags,
  listLoadErrors,
  listVersions,
  readDag,
  readDagOfRow,
  readErrorsOfFile,
  readGraph,
  readTags,
  readVersion,
} from "./reads.ts";
