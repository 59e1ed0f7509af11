import { useRef } from "react";
import { useQuery } from "../live/use-query.ts";
import type { Loaded } from "../live/use-stream.ts";
import { SHAPE_FIELDS } from "./fields.ts";
import type { Shape } from "./shape.ts";

/** A numbered version, or else the current one, whose tasks are read again only when a deploy replaces it. */
export function useVersionShape(dagId: string, number?: number): Loaded<Shape> {
  const kept = useRef<Shape & { id: string }>(undefined);
  return useQuery(
    async (api, options) => {
      const __args = { dagId, number };
      const held = kept.current;
      if (held && held.id === (await api.query({ dagVersion: { __args, id: true } }, options)).dagVersion.id)
        return held;
      kept.current = (await api.query({ dagVersion: { __args, id: true, ...SHAPE_FIELDS } }, options)).dagVersion;
      return kept.current;
    },
    [dagId, number],
    { subjects: ["dags"] },
  );
}
