import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type { SourcePosition } from "@zonda/core/errors";
import { Range, Uri, ViewColumn, window, workspace } from "vscode";
import { Owner } from "../owner.ts";
import { readFiles } from "../servers/reads.ts";
import type { Server } from "../servers/server.ts";
import { isSavedAs, savedText } from "./source-text.ts";

const SCHEME = "zonda-version";

/** Goes to a place in the editor that already shows its file, or else in the first one, clear of the panels. */
export async function reveal(uri: Uri, { line, column }: Omit<SourcePosition, "file">): Promise<void> {
  const showing = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
  const selection = new Range(line - 1, column - 1, line - 1, column - 1);
  await window.showTextDocument(uri, { selection, viewColumn: showing?.viewColumn ?? ViewColumn.One });
}

/** Shows the code that a server speaks of: the workspace's file if that is the same, and else a copy to read. */
export class DeployedSources extends Owner {
  readonly #texts = new Map<string, string>();

  constructor() {
    super();
    const provideTextDocumentContent = (uri: Uri): string | undefined => this.#texts.get(uri.toString());
    this.own(workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }));
    this.own(workspace.onDidCloseTextDocument(({ uri }) => this.#texts.delete(uri.toString())));
  }

  async show(server: Server, dagId: string, position: SourcePosition, version?: number): Promise<void> {
    const text = (await readFiles(server.api, dagId, version)).find(({ path }) => path === position.file)?.text;
    if (text === undefined) throw new Error(`${position.file} is not among the files of ${dagId}.`);
    const local = server.dagFolder && resolve(server.dagFolder, position.file);
    if (local && isSavedAs(await savedText(local), text)) return reveal(Uri.file(local), position);

    const label = version === undefined ? "deployed" : `version ${version}`;
    const path = `/${server.name}/${position.file.replace(/(\.\w+)?$/, ` (${label})$1`)}`;
    const uri = Uri.from({ scheme: SCHEME, path, query: createHash("sha256").update(text).digest("hex") });
    this.#texts.set(uri.toString(), text);
    await reveal(uri, position);
  }
}
