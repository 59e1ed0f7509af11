import { CONNECTIONS } from "./connections.ts";
import type { Fault } from "./fault.ts";
import { FULL_DISKS } from "./full-disks.ts";
import { PARTITIONS } from "./partitions.ts";
import { SIGNALS } from "./signals.ts";
import { STORES } from "./stores.ts";

export const FAULTS: Fault[] = [
  ...SIGNALS,
  ...CONNECTIONS,
  ...STORES,
  ...PARTITIONS,
  ...FULL_DISKS,
  { name: "deploy", subject: "code", inflict: ({ cluster }) => cluster.deploy() },
];
