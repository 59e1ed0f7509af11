import type { DagLink } from "@zonda/client/schema";
import { Database, Workflow } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useHost } from "../host.ts";
import { Empty, Pending } from "../kit/notes.tsx";
import { useQuery } from "../live/use-query.ts";
import { Canvas } from "./canvas.tsx";
import { boxSize, type Drawing, type PlacedBox } from "./layout.ts";
import type { Target } from "./use-camera.ts";

type Link = Pick<DagLink, "from" | "to" | "kind">;

/** A DAG's id has no space, so an asset of the same name stays apart from it. */
const ASSET = "asset ";
const LABELS = { triggers: "triggers", awaited_by: "awaited by", produces: undefined, schedules: undefined };

function linksDrawing(links: Link[]): Drawing {
  const lines = links.map(({ from, to, kind }) => ({
    id: `${from} ${kind.replace("_", " ")} ${to}`,
    from: kind === "schedules" ? ASSET + from : from,
    to: kind === "produces" ? ASSET + to : to,
    label: LABELS[kind],
  }));
  const ids = new Set(lines.flatMap(({ from, to }) => [from, to]));
  return { boxes: Array.from(ids, (id) => ({ id, ...boxSize(nameOf(id)) })), lines };
}

function nameOf(id: string): string {
  return id.startsWith(ASSET) ? id.slice(ASSET.length) : id;
}

/** The graph of DAGs and assets. */
export function LinksGraph(): ReactNode {
  const { go } = useHost();
  const [target, setTarget] = useState<Target>();
  const links = useQuery(
    async (api, options) => (await api.query({ dagLinks: { from: true, to: true, kind: true } }, options)).dagLinks,
    [],
    { subjects: ["dags"] },
  );
  const drawing = useMemo(() => links.data && linksDrawing(links.data), [links.data]);
  if (!drawing) return <Pending of={links} />;
  if (drawing.lines.length === 0) {
    return (
      <Empty title="No DAG depends on another">
        Link them with a task's <code>outlets</code> and a schedule of assets, or with <code>triggerDag</code> or{" "}
        <code>waitForTask</code>.
      </Empty>
    );
  }

  function drawBox({ id }: PlacedBox): ReactNode {
    const name = nameOf(id);
    const [kind, Icon] = name === id ? ["DAG", Workflow] : ["asset", Database];
    const face = { className: "graph-face", title: name, "aria-label": `${name}, ${kind}` };
    const content = (
      <>
        <span className="graph-name">
          <Icon size={14} aria-hidden />
          <span className="clipped">{name}</span>
        </span>
        <span className="graph-facts">{kind}</span>
      </>
    );
    return (
      <div className="graph-node" data-type={kind}>
        {kind === "DAG" ? (
          <button type="button" {...face} onClick={() => go({ view: "dag", dagId: id })}>
            {content}
          </button>
        ) : (
          <div role="img" tabIndex={0} {...face}>
            {content}
          </div>
        )}
      </div>
    );
  }

  return (
    <Canvas
      label="DAGs and assets"
      drawing={drawing}
      drawBox={drawBox}
      selected={target?.id}
      target={target}
      onTarget={setTarget}
      finder={{
        label: "Find a DAG or an asset",
        names: drawing.boxes.map(({ id }) => id),
        onFind: (id) => setTarget({ id, takesFocus: true }),
      }}
    />
  );
}
