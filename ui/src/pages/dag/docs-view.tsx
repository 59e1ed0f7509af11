import type { ReactNode } from "react";
import { Markdown } from "../../kit/markdown.tsx";
import { Empty, Pending } from "../../kit/notes.tsx";
import { useQuery } from "../../live/use-query.ts";

const PART = { id: true, displayName: true, docs: true } as const;

/** The docs of one version of a DAG, and then those of its groups and tasks. */
export function DocsView({ dagId, number }: { dagId: string; number: number }): ReactNode {
  const dagVersion = { __args: { dagId, number }, docs: true, groups: PART, tasks: PART };
  const loaded = useQuery(
    async (api, options) => (await api.query({ dagVersion }, options)).dagVersion,
    [dagId, number],
  );
  if (!loaded.data) return <Pending of={loaded} />;
  const { docs, groups, tasks } = loaded.data;
  const parts = [...groups, ...tasks].filter((part) => part.docs);
  if (!docs && parts.length === 0) {
    return (
      <Empty title="No docs">
        Give the DAG or its tasks the option <code>docs</code>, in Markdown.
      </Empty>
    );
  }
  return (
    <div className="dag-docs">
      {docs && <Markdown text={docs} />}
      {parts.map((part) => (
        <section key={part.id} aria-label={part.id}>
          <header>
            <strong>{part.displayName ?? part.id}</strong>{" "}
            {part.displayName && <span className="muted">{part.id}</span>}
          </header>
          <Markdown text={part.docs ?? ""} />
        </section>
      ))}
    </div>
  );
}
