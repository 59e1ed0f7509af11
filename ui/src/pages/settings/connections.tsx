import { Lock, PlugZap, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useHost, useMay } from "../../host.ts";
import { Button } from "../../kit/button.tsx";
import { Empty } from "../../kit/notes.tsx";
import { StateIcon } from "../../kit/state.tsx";
import { toError } from "../../live/use-stream.ts";
import { ListPage, Named, SearchBox } from "../list/list-page.tsx";
import { PagedTable } from "../list/paged-table.tsx";
import { PAGING } from "../list/paging.ts";
import { usePages } from "../list/use-pages.ts";
import { CONNECTION_FIELDS, ConnectionDialog, type ConnectionRow } from "./connection-dialog.tsx";
import { RowControls } from "./editing.tsx";

interface Trial {
  state: "running" | "success" | "failed";
  message: string;
}

/** A result holds only for the connection as it was tested. */
const trialKey = ({ id, updatedAt }: ConnectionRow): string => `${id} ${updatedAt}`;

export function Connections(): ReactNode {
  const { api } = useHost();
  const [mayEdit, isAdmin] = [useMay("operator"), useMay("admin")];
  const [typed, setTyped] = useState("");
  const [isAdding, setAdding] = useState(false);
  const [trials, setTrials] = useState(new Map<string, Trial>());
  const search = typed.trim();
  const pages = usePages(
    (page) => ({ connections: { __args: { ...page, search }, nodes: CONNECTION_FIELDS, ...PAGING } }),
    ({ connections }) => connections,
    { subjects: ["connections"] },
  );

  function test(row: ConnectionRow): void {
    const tell = (trial: Trial): void => setTrials((all) => new Map(all).set(trialKey(row), trial));
    if (trials.get(trialKey(row))?.state === "running") return;
    tell({ state: "running", message: "Testing…" });
    api.mutate({ testConnection: { __args: { id: row.id }, ok: true, message: true } }).then(
      ({ testConnection: { ok, message } }) => tell({ state: ok ? "success" : "failed", message }),
      (error: unknown) => tell({ state: "failed", message: toError(error).message }),
    );
  }

  const tools = (
    <>
      <SearchBox label="Search Connections" value={typed} onChange={setTyped} />
      {mayEdit && (
        <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
          New Connection
        </Button>
      )}
    </>
  );
  const empty = search ? (
    <Empty title="No Connection matches">Search for a part of its id.</Empty>
  ) : (
    <Empty title="No Connections yet">
      Store how to reach a database or a service here, and tasks name it by its id.
    </Empty>
  );
  return (
    <ListPage title="Connections" count={pages.data?.totalCount} tools={tools}>
      <PagedTable
        label="Connections"
        pages={pages}
        keyOf={({ id }) => id}
        empty={empty}
        columns={[
          { name: "Id", draw: ({ id, description }) => <Named name={id} about={description} /> },
          { name: "Type", kind: "minor", width: 130, draw: ({ type }) => <span className="chip">{type}</span> },
          { name: "Address", draw: (row) => <Address row={row} trial={trials.get(trialKey(row))} /> },
          mayEdit && {
            name: "Actions",
            kind: "controls",
            width: 112,
            draw: (row) => (
              <>
                <Button look="quiet" icon={PlugZap} title={`Test ${row.id}`} onClick={() => test(row)} />
                <RowControls
                  name={row.id}
                  consequence="Tasks that use this Connection will fail."
                  remove={
                    isAdmin || !row.holdsSecret
                      ? () => api.mutate({ deleteConnection: { __args: { id: row.id } } })
                      : undefined
                  }
                  editor={(onClose) => <ConnectionDialog stored={row} onClose={onClose} />}
                />
              </>
            ),
          },
        ]}
      />
      {isAdding && <ConnectionDialog onClose={() => setAdding(false)} />}
    </ListPage>
  );
}

function Address({ row, trial }: { row: ConnectionRow; trial?: Trial }): ReactNode {
  const { login, host, port, schema } = row;
  const address = [login && `${login}@`, host, port !== null && `:${port}`, schema && `/${schema}`]
    .filter(Boolean)
    .join("");
  return (
    <>
      <div className="row">
        {row.holdsSecret && <Lock className="muted" size={13} role="img" aria-label="Holds a secret" />}
        <code className="clipped" title={address}>
          {address}
        </code>
      </div>
      <div className="row trial" role="status" data-state={trial?.state}>
        {trial && <StateIcon state={trial.state} size={13} />}
        {trial?.message}
      </div>
    </>
  );
}
