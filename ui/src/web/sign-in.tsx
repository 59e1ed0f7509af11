import { type ReactNode, useState } from "react";
import { TextBox } from "../forms/controls.tsx";
import { Button } from "../kit/button.tsx";
import { ErrorNote } from "../kit/notes.tsx";
import { useAction } from "../live/use-action.ts";

interface SignInProps {
  /** Why the last token no longer serves. */
  error?: Error;
  signIn(this: void, token: string): Promise<void>;
}

export function SignIn({ error, signIn }: SignInProps): ReactNode {
  const [token, setToken] = useState("");
  const signing = useAction(signIn);
  return (
    <main className="sign-in">
      <title>Sign in · Zonda</title>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          signing.run(token);
        }}
      >
        <h1 className="brand">Sign in to Zonda</h1>
        <TextBox
          label="Token"
          type="password"
          autoComplete="current-password"
          required
          autoFocus
          value={token}
          onChange={setToken}
        />
        <ErrorNote error={signing.error ?? error} />
        <Button type="submit" look="primary" disabled={signing.busy}>
          Sign in
        </Button>
        <p className="muted">
          <code>zonda dev</code> prints a link that signs you in. Its token is also in <code>.zonda/dev.json</code>.
        </p>
      </form>
    </main>
  );
}
