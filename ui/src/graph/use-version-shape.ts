import { useHost } from "../host.ts";
import { type Loaded, useStream } from "../live/use-stream.ts";
import type { Read } from "../live/use-query.ts";
import { SHAPE_FIELDS, type Shape } from "./shape.ts";

/** A numbered version, or else the latest, which is read again only when a deploy makes a new one. */
export function useVersionShape(id: string, version?: number): Loaded<Shape> {
  const { api } = useHost();
  return useStream(
    async function* (signal) {
      const options = { signal, patient: true } as const;
      if (version !== undefined) {
        yield await readNumbered(id, version)(api, options);
        return;
      }
      let shownId: string | undefined;
      for await (const _ of api.subscribe({ changes: { __args: { subjects: ["dags"] }, cursor: true } }, { signal })) {
        const { dag } = await api.query({ dag: { __args: { id }, version: { id: true } } }, options);
        if (dag.version.id === shownId) continue;
        shownId = dag.version.id;
        yield (await api.query({ dag: { __args: { id }, version: SHAPE_FIELDS } }, options)).dag.version;
      }
    },
    [api, id, version],
  );
}

function readNumbered(id: string, number: number): Read<Shape> {
  return async (api, options) => {
    const list = { __args: { first: 1000 }, edges: { cursor: true, node: { number: true } } } as const;
    const { edges } = (await api.query({ dag: { __args: { id }, versions: list } }, options)).dag.versions;
    const index = edges.findIndex(({ node }) => node.number === number);
    const one = { __args: { first: 1, after: edges[index - 1]?.cursor }, nodes: SHAPE_FIELDS } as const;
    const shape =
      index >= 0 && (await api.query({ dag: { __args: { id }, versions: one } }, options)).dag.versions.nodes[0];
    if (!shape) throw new Error(`The DAG "${id}" has no version ${number}.`);
    return shape;
  };
}
