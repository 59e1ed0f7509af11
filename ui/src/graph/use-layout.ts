import ELK, { type ElkNode } from "elkjs/lib/elk-api.js";
import { useMemo } from "react";
import { type Host, useHost } from "../host.ts";
import { useQuery } from "../live/use-query.ts";
import { type Loaded, useLastDefined } from "../live/use-stream.ts";
import { type Direction, type Drawing, type Layout, layoutInput, readLayout } from "./layout.ts";

type LayOut = (graph: ElkNode) => Promise<ElkNode>;

/** One worker serves the whole page, since it takes longer to start than most layouts do. */
let started: Promise<LayOut> | undefined;

async function start(host: Host): Promise<LayOut> {
  const worker = await host.startLayoutWorker();
  const broken = new Promise<never>((_, reject) => {
    worker.addEventListener("error", () => reject(new Error("The graph's layout worker failed. Reload to try again.")));
  });
  const elk = new ELK({ workerFactory: () => worker, algorithms: ["layered"] });
  return (graph) => Promise.race([elk.layout(graph), broken]);
}

/** Lays out only when the structure changes. The last layout stays, as `stale`, until the next is ready. */
export function useLayout(drawing: Drawing, direction: Direction): Loaded<Layout> & { stale: boolean } {
  const host = useHost();
  const input = useMemo(() => layoutInput(drawing, direction), [drawing, direction]);
  const structure = useMemo(() => JSON.stringify(input), [input]);
  const { data, error } = useQuery(async () => {
    const layOut = await (started ??= start(host));
    return readLayout(await layOut(input));
  }, [structure]);
  const latest = useLastDefined(data);
  return error ? { error, stale: false } : { data: latest, stale: !data };
}
