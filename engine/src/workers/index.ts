export { endLease, type HeldExecution, killAfterMs, renewLease, takeLease, type WorkerProfile } from "./leases.ts";
export { listWorkers, type WorkerRow } from "./reads.ts";
