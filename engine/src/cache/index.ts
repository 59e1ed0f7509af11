export { findCachedReads, readCached, storedDigest } from "./reads.ts";
