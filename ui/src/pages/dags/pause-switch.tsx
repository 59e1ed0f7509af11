import { type ReactNode, useState } from "react";
import { useHost, useMay } from "../../host.ts";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { ErrorNote } from "../../kit/notes.tsx";
import { useAction } from "../../live/use-action.ts";

/** On while the DAG's schedule is. */
export function PauseSwitch({ dag: { id: dagId, paused } }: { dag: { id: string; paused: boolean } }): ReactNode {
  const { api } = useHost();
  const [dismissed, setDismissed] = useState<Error>();
  const selection = { __args: { dagId }, id: true } as const;
  const flip = useAction(() => (paused ? api.mutate({ unpauseDag: selection }) : api.mutate({ pauseDag: selection })));
  if (!useMay("operator")) return null;
  const deed = `${paused ? "Unpause" : "Pause"} ${dagId}`;
  return (
    <>
      <button
        type="button"
        className="switch"
        role="switch"
        aria-checked={!paused}
        aria-label={`Schedule of ${dagId}`}
        title={deed}
        onClick={() => flip.run()}
      />
      {flip.error && flip.error !== dismissed && (
        <Dialog
          title={deed}
          actions={
            <Button type="submit" look="primary">
              Try again
            </Button>
          }
          onSubmit={() => flip.run()}
          onClose={() => setDismissed(flip.error)}
        >
          <ErrorNote error={flip.error} />
        </Dialog>
      )}
    </>
  );
}
