import { type ComponentProps, type ReactNode, useEffect, useId, useRef } from "react";
import { ErrorNote } from "../kit/notes.tsx";
import "./forms.css";

export type ControlAttributes = Pick<
  ComponentProps<"input">,
  "id" | "aria-describedby" | "aria-invalid" | "aria-required"
>;

interface LabelledProps {
  label: string;
  hint?: string;
  required?: boolean;
  problem?: string;
  children(this: void, attributes: ControlAttributes): ReactNode;
}

export function Labelled({ label, hint, required, problem, children }: LabelledProps): ReactNode {
  const id = useId();
  return (
    <div className="form-field">
      <div className="row">
        <label htmlFor={id}>{label}</label>
        {required && <span className="form-hint">required</span>}
      </div>
      {children({ id, "aria-describedby": `${id}-notes`, "aria-invalid": Boolean(problem), "aria-required": required })}
      <div id={`${id}-notes`}>
        {problem && (
          <p className="form-problem" role="alert">
            {problem}
          </p>
        )}
        {hint && <p className="form-hint">{hint}</p>}
      </div>
    </div>
  );
}

interface TextBoxProps extends Omit<ComponentProps<"input">, "children" | "onChange"> {
  label: string;
  hint?: string;
  onChange(this: void, text: string): void;
}

export function TextBox({ label, hint, onChange, ...rest }: TextBoxProps): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      {(attributes) => (
        <input
          autoComplete="off"
          spellCheck={false}
          {...attributes}
          {...rest}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Labelled>
  );
}

interface TextAreaProps extends Omit<ComponentProps<"textarea">, "children" | "onChange"> {
  label: string;
  hint?: string;
  problem?: string;
  onChange(this: void, text: string): void;
}

export function TextArea({ label, hint, problem, onChange, ...rest }: TextAreaProps): ReactNode {
  return (
    <Labelled label={label} hint={hint} problem={problem}>
      {(attributes) => (
        <textarea
          className="mono"
          spellCheck={false}
          {...attributes}
          {...rest}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Labelled>
  );
}

interface CheckboxProps {
  label: string;
  hint?: string;
  /** Makes it one of a group of radio buttons. */
  group?: string;
  checked: boolean;
  onChange(this: void, checked: boolean): void;
}

export function Checkbox({ label, hint, group, checked, onChange }: CheckboxProps): ReactNode {
  const id = useId();
  return (
    <div className="form-checkbox">
      <input
        id={id}
        type={group ? "radio" : "checkbox"}
        name={group}
        aria-describedby={hint && `${id}-hint`}
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      {hint && (
        <p id={`${id}-hint`} className="form-hint">
          {hint}
        </p>
      )}
    </div>
  );
}

/** The server's refusal. It brings itself into view, since a long form scrolls. */
export function RefusalNote({ error }: { error?: { message: string } }): ReactNode {
  const note = useRef<HTMLDivElement>(null);
  useEffect(() => {
    note.current?.scrollIntoView({ block: "nearest" });
  }, [error?.message]);
  return (
    error && (
      <div ref={note}>
        <ErrorNote error={error} />
      </div>
    )
  );
}
