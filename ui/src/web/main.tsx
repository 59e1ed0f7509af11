import "../kit/styles.ts";
import "./web.css";
import { type ReactNode, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { HostContext } from "../host.ts";
import { Frame } from "./frame.tsx";
import { Session } from "./session.ts";
import { SignIn } from "./sign-in.tsx";

const session = new Session();
session.start();

function Page(): ReactNode {
  const standing = useSyncExternalStore(session.subscribe, session.standing);
  if (standing.is === "starting") return null;
  if (standing.is === "signed out") return <SignIn error={standing.error} signIn={session.signIn} />;
  return (
    <HostContext value={standing.host}>
      <Frame name={standing.name} connected={standing.connected} onSignOut={session.signOut} />
    </HostContext>
  );
}

const root = document.getElementById("root");
if (root) createRoot(root).render(<Page />);
