import { wallClock } from "@zonda/core/time";
import type { ReactNode } from "react";
import { useQuery } from "../../live/use-query.ts";

interface VersionPickerProps {
  dagId: string;
  latest: number;
  /** Without one, the view follows the latest. */
  chosen?: number;
  onChoose(this: void, version: number | undefined): void;
}

export function VersionPicker({ dagId, latest, chosen = latest, onChoose }: VersionPickerProps): ReactNode {
  const { data: versions = [] } = useQuery(
    async (api, options) => {
      const newest = { __args: { first: 200 }, nodes: { number: true, createdAt: true } } as const;
      return (await api.query({ dag: { __args: { id: dagId }, versions: newest } }, options)).dag.versions.nodes;
    },
    [dagId, latest],
  );
  const dates = new Map(versions.map(({ number, createdAt }) => [number, wallClock(createdAt)]));
  return (
    <select
      aria-label="Version"
      value={chosen}
      onChange={({ target: { value } }) => onChoose(Number(value) === latest ? undefined : Number(value))}
    >
      {[...new Set([...dates.keys(), latest, chosen])].map((number) => (
        <option key={number} value={number}>
          {[`Version ${number}`, number === latest ? "current" : dates.get(number)].filter(Boolean).join(" · ")}
        </option>
      ))}
    </select>
  );
}
