import type { Variable } from "@zonda/sdk/client/generated/schema";
import { Lock, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "../../actions/confirm-dialog.tsx";
import { TextArea, TextBox } from "../../forms/controls.tsx";
import { useHost, useMay } from "../../host.ts";
import { Button } from "../../kit/button.tsx";
import { Empty } from "../../kit/notes.tsx";
import { TimeAgo } from "../../kit/time.tsx";
import { ListPage, Named, SearchBox } from "../list/list-page.tsx";
import { PagedTable } from "../list/paged-table.tsx";
import { PAGING } from "../list/paging.ts";
import { usePages } from "../list/use-pages.ts";
import { RowControls, refuseIfFound } from "./editing.tsx";

const ROW = { key: true, value: true, masked: true, description: true, updatedAt: true } as const;
type Row = Pick<Variable, keyof typeof ROW>;

const KEEPING = "Leave *** to keep the secret that it stands for, or replace it with a new one.";
const PREVIEW_CHARS = 300;

export function Variables(): ReactNode {
  const { api } = useHost();
  const [mayEdit, isAdmin] = [useMay("operator"), useMay("admin")];
  const [typed, setTyped] = useState("");
  const [isAdding, setAdding] = useState(false);
  const search = typed.trim();
  const pages = usePages(
    (page) => ({ variables: { __args: { ...page, search }, nodes: ROW, ...PAGING } }),
    ({ variables }) => variables,
    { subjects: ["variables"] },
  );
  const tools = (
    <>
      <SearchBox label="Search Variables" value={typed} onChange={setTyped} />
      {mayEdit && (
        <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
          New Variable
        </Button>
      )}
    </>
  );
  const empty = search ? (
    <Empty title="No Variable matches">Search for a part of its key.</Empty>
  ) : (
    <Empty title="No Variables yet">
      Store a setting here, and a task reads it with <code>variable("key")</code>.
    </Empty>
  );
  return (
    <ListPage title="Variables" count={pages.data?.totalCount} tools={tools}>
      <PagedTable
        label="Variables"
        pages={pages}
        keyOf={({ key }) => key}
        empty={empty}
        columns={[
          {
            name: "Key",
            draw: ({ key, description }) => (
              <Named about={description}>
                <strong className="clipped">{key}</strong>
              </Named>
            ),
          },
          {
            name: "Value",
            draw: ({ value, masked }) => (
              <div className="row">
                {masked && <Lock className="muted" size={13} role="img" aria-label="Holds a secret" />}
                <code className="clipped" title={value.slice(0, PREVIEW_CHARS * 10)}>
                  {value.slice(0, PREVIEW_CHARS)}
                </code>
              </div>
            ),
          },
          { name: "Updated", kind: "minor", width: 150, draw: ({ updatedAt }) => <TimeAgo at={updatedAt} /> },
          mayEdit && {
            name: "Actions",
            kind: "controls",
            width: 84,
            draw: (row) =>
              (isAdmin || !row.masked) && (
                <RowControls
                  name={row.key}
                  consequence="Tasks that read this Variable will no longer find it."
                  remove={() => api.mutate({ deleteVariable: { __args: { key: row.key } } })}
                  editor={(onClose) => <VariableDialog stored={row} onClose={onClose} />}
                />
              ),
          },
        ]}
      />
      {isAdding && <VariableDialog onClose={() => setAdding(false)} />}
    </ListPage>
  );
}

function VariableDialog({ stored, onClose }: { stored?: Row; onClose(this: void): void }): ReactNode {
  const { api } = useHost();
  const isAdmin = useMay("admin");
  const [typedKey, setKey] = useState("");
  // Until it is typed in, a field follows what is stored.
  const [value = stored?.value ?? "", setValue] = useState<string>();
  const [description = stored?.description ?? "", setDescription] = useState<string>();
  const key = stored?.key ?? typedKey.trim();

  async function save(): Promise<void> {
    if (!stored) await refuseIfFound(key, api.query({ variable: { __args: { key }, key: true } }));
    await api.mutate({ setVariable: { __args: { key, value, description }, key: true } });
  }
  const secrets = `A key with a word such as password, token or secret makes a secret, which ${isAdmin ? "can't be read back here" : "only an admin may set"}.`;
  return (
    <ConfirmDialog
      title={stored ? `Edit ${key}` : "New Variable"}
      verb="Save"
      look="primary"
      act={save}
      onClose={onClose}
    >
      {!stored && <TextBox label="Key" required hint={secrets} value={typedKey} onChange={setKey} />}
      <TextArea label="Value" rows={5} hint={stored?.masked ? KEEPING : undefined} value={value} onChange={setValue} />
      <TextBox label="Description" value={description} onChange={setDescription} />
    </ConfirmDialog>
  );
}
