import { dirname } from "node:path";
import { debug, Uri, workspace } from "vscode";
import { withoutVariables } from "../plain-text.ts";
import type { Server } from "../servers/server.ts";
import { projectOf, zondaOf } from "../workspace/projects.ts";
import { type DebugRequest, runArguments } from "./run-arguments.ts";

/** Runs `zonda run` under VS Code's own JavaScript debugger, which follows it into its runners. */
export async function launch(request: DebugRequest, server?: Server): Promise<void> {
  const project = projectOf(request.file);
  const { node, script } = zondaOf(project);
  const address = request.fromRun === undefined ? undefined : await server?.address();
  await debug.startDebugging(workspace.getWorkspaceFolder(Uri.file(request.file)), {
    type: "node",
    request: "launch",
    name: withoutVariables(request.task?.taskId ?? request.dagId),
    runtimeExecutable: withoutVariables(node),
    program: withoutVariables(script),
    args: runArguments(request),
    cwd: withoutVariables(project),
    // Runners are not given these, and the client sends that token only to that URL.
    env: address && { ZONDA_URL: withoutVariables(address.url), ZONDA_TOKEN: withoutVariables(address.token) },
    // A terminal would have a shell, and show the token.
    console: "internalConsole",
    outputCapture: "std",
    internalConsoleOptions: "openOnSessionStart",
    autoAttachChildProcesses: true,
    // A bundle runs from memory, and its breakpoints can be set only once its map has been read.
    pauseForSourceMap: true,
    resolveSourceMapLocations: ["**", `!${dirname(script)}/**`, "!**/node_modules/**"],
    outFiles: [],
    skipFiles: ["<node_internals>/**", `${dirname(script)}/**`],
  });
}
