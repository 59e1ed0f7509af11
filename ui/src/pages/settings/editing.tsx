import { ignoreNotFound } from "@zonda/client/client-error";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "../../actions/confirm-dialog.tsx";
import { Button } from "../../kit/button.tsx";

/** The API sets a name whether or not it is taken, and "New" must not replace anything. */
export async function refuseIfFound(name: string, lookup: Promise<unknown>): Promise<void> {
  if (await lookup.catch(ignoreNotFound)) throw new Error(`"${name}" already exists. Edit it, or choose another name.`);
}

interface NewButtonProps extends Pick<RowControlsProps, "editor"> {
  noun: string;
}

export function NewButton({ noun, editor }: NewButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="primary" icon={Plus} onClick={() => setOpen(true)}>
        New {noun}
      </Button>
      {isOpen && editor(() => setOpen(false))}
    </>
  );
}

interface RowControlsProps {
  name: string;
  /** Absent if the role may not delete it. */
  remove?(this: void): Promise<unknown>;
  /** What happens once it is deleted. */
  consequence: string;
  editor(this: void, onClose: () => void): ReactNode;
}

export function RowControls({ name, remove, consequence, editor }: RowControlsProps): ReactNode {
  const [open, setOpen] = useState<"edit" | "delete">();
  const close = (): void => setOpen(undefined);
  return (
    <>
      <Button look="quiet" icon={Pencil} title={`Edit ${name}`} onClick={() => setOpen("edit")} />
      {remove && <Button look="quiet" icon={Trash2} title={`Delete ${name}`} onClick={() => setOpen("delete")} />}
      {open === "edit" && editor(close)}
      {open === "delete" && remove && (
        <ConfirmDialog title={`Delete ${name}?`} verb="Delete" act={remove} onClose={close}>
          <p>{consequence} This can't be undone.</p>
        </ConfirmDialog>
      )}
    </>
  );
}
