import type { ReactNode } from "react";
import { ApprovalForm } from "../actions/approval-form.tsx";
import { Link } from "../kit/link.tsx";
import { Empty } from "../kit/notes.tsx";
import { TimeAgo } from "../kit/time.tsx";
import { nameOf } from "../kit/words.ts";
import { ListPage } from "./list/list-page.tsx";
import { Paged } from "./list/paged-table.tsx";
import { PAGING } from "./list/paging.ts";
import { usePages } from "./list/use-pages.ts";

const ROW = {
  taskInstance: { id: true, taskId: true, mapIndex: true, startedAt: true, run: { dagId: true, runId: true } },
} as const;

export function Approvals(): ReactNode {
  const pages = usePages(
    (page) => ({ approvals: { __args: page, nodes: ROW, ...PAGING } }),
    ({ approvals }) => approvals,
    { subjects: ["approvals"] },
  );
  const empty = (
    <Empty title="Nothing waits for approval">
      A task made with <code>approval(…)</code> appears here when its turn comes.
    </Empty>
  );
  return (
    <ListPage title="Approvals" count={pages.data?.totalCount}>
      <Paged pages={pages} empty={empty}>
        {(approvals) => (
          <ul className="approval-list stack">
            {approvals.map(({ taskInstance: { id, taskId, mapIndex, startedAt, run } }) => {
              const task = { taskId, mapIndex: mapIndex ?? undefined };
              return (
                <li key={id} className="stack">
                  <div className="row list-name">
                    <Link className="clipped" to={{ view: "run", dagId: run.dagId, runId: run.runId, task }}>
                      {run.dagId} / {nameOf(task)}
                    </Link>
                    <span className="muted clipped approval-run">{run.runId}</span>
                    <span className="muted">{startedAt && <TimeAgo at={startedAt} />}</span>
                  </div>
                  <ApprovalForm dagId={run.dagId} runId={run.runId} task={task} />
                </li>
              );
            })}
          </ul>
        )}
      </Paged>
    </ListPage>
  );
}
