import { type Masker, secretsHeldBy } from "@zonda/core/masking";
import type { OtherRunServices } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import type { Engine } from "@zonda/engine";
import type { Claim } from "@zonda/engine/executions";
import { readDag, readRuns, triggerNamedRun } from "@zonda/engine/waits";
import type { Lease } from "./lease.ts";

export function otherRunServices(engine: Engine, lease: Lease, { holder }: Claim, masker: Masker): OtherRunServices {
  return {
    async readRuns(query) {
      const { runs, secrets } = await lease.persist(() => readRuns(engine, query));
      masker.add(secrets);
      return runs;
    },
    readDag: (dagId) => lease.persist(() => readDag(engine, dagId)),
    triggerNamedRun(request) {
      const secrets = secretsHeldBy(decode(request.params), masker);
      return triggerNamedRun(engine, holder, request, secrets, (step) => lease.persist(step));
    },
  };
}
