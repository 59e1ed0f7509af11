export { endLease, type HeldExecution, renewLease, takeLease, type WorkerProfile } from "./leases.ts";
export { listWorkers, type WorkerRow } from "./reads.ts";
