import { ClientError } from "@zonda/sdk/client/client-error";
import { Pencil, Trash2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { ErrorNote } from "../../kit/notes.tsx";
import { useAction } from "../../live/use-action.ts";

interface ChangeDialogProps {
  title: string;
  verb?: "Save" | "Delete";
  change(this: void): Promise<unknown>;
  onClose(this: void): void;
  children: ReactNode;
}

/** It stays open, with what was typed, until the change is made. */
export function ChangeDialog({ title, verb = "Save", change, onClose, children }: ChangeDialogProps): ReactNode {
  const changing = useAction(() => change().then(onClose));
  const submit = (
    <Button type="submit" look={verb === "Save" ? "primary" : "danger"} disabled={changing.busy}>
      {verb}
    </Button>
  );
  return (
    <Dialog title={title} actions={submit} onSubmit={() => changing.run()} onClose={onClose}>
      {children}
      <ErrorNote error={changing.error} />
    </Dialog>
  );
}

/** The API sets a name whether or not it is taken, and "New" must not replace anything. */
export async function refuseIfFound(name: string, lookup: Promise<unknown>): Promise<void> {
  const found = await lookup.catch((error: unknown) => {
    if (!(error instanceof ClientError && error.code === "NOT_FOUND")) throw error;
  });
  if (found) throw new Error(`"${name}" already exists. Edit it, or choose another name.`);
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
        <ChangeDialog title={`Delete ${name}?`} verb="Delete" change={remove} onClose={close}>
          <p>{consequence} This can't be undone.</p>
        </ChangeDialog>
      )}
    </>
  );
}

interface FieldProps
  extends Pick<ComponentProps<"input">, "type" | "required" | "disabled" | "placeholder" | "min" | "max" | "list"> {
  label: string;
  hint?: string | false;
  /** Makes it a box of several lines. */
  rows?: number;
  value: string;
  onChange(this: void, value: string): void;
}

export function Field({ label, hint, rows, value, onChange, ...rest }: FieldProps): ReactNode {
  const id = useId();
  const common = {
    id,
    value,
    spellCheck: false,
    "aria-describedby": hint ? `${id}-hint` : undefined,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <div className="labelled">
      <label htmlFor={id}>{label}</label>
      {rows ? (
        <textarea className="mono" rows={rows} disabled={rest.disabled} placeholder={rest.placeholder} {...common} />
      ) : (
        <input autoComplete={rest.type === "password" ? "new-password" : "off"} {...rest} {...common} />
      )}
      {hint && (
        <small id={`${id}-hint`} className="muted">
          {hint}
        </small>
      )}
    </div>
  );
}
