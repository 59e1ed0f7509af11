import { resolve } from "node:path";
import type { Manifest } from "@zonda/core/dags";
import { commands, type TextDocument, window, workspace } from "vscode";
import { ChangeEmitter } from "../change-emitter.ts";
import { type Disposable, Owner } from "../owner.ts";
import { messageOf } from "../plain-text.ts";
import type { Servers } from "../servers/servers.ts";
import { checkFile } from "./check.ts";
import type { Problem } from "./problem.ts";
import { fileOf, isSavedAs, looksLikeDagFile, savedText } from "./source-text.ts";

/** What npm, pnpm and Yarn write when an install ends. */
const INSTALLED = "**/node_modules/{.package-lock.json,.modules.yaml,.yarn-integrity,.yarn-state.yml}";

/** What a DAG file defines. While it is broken, `manifests` and `texts` are those of its last good load. */
export interface DagFile {
  file: string;
  manifests: Manifest[];
  /** Of the files that its positions are in, as they were loaded. */
  texts: Map<string, string>;
  problems: Problem[];
  isBroken: boolean;
}

/** The DAG files that are on show, loaded with no server, and again when a file is saved or a package installed. */
export class DagFiles extends ChangeEmitter {
  readonly #servers: Servers;
  readonly #dagFiles = new Map<string, DagFile>();
  /** A file is here from the start of its load until something is saved. */
  readonly #loads = new Map<string, { owner: Owner; done: Promise<void> }>();
  readonly #held = new Set<{ file: string }>();

  constructor(servers: Servers) {
    super();
    this.#servers = servers;
    for (const on of [window.onDidChangeVisibleTextEditors, workspace.onDidGrantWorkspaceTrust, servers.onChange]) {
      this.own(on(() => this.#loadShown()));
    }
    this.own(workspace.onDidSaveTextDocument((document) => this.#saved(document)));
    this.own(
      workspace.onDidChangeTextDocument(async ({ document, contentChanges }) => {
        if (contentChanges.length === 0 || document.isDirty || document.uri.scheme !== "file") return;
        // Another program has written it. The first key that is typed also comes before the file counts as dirty.
        if (isSavedAs(await savedText(document.uri.fsPath), document.getText())) this.#saved(document);
      }),
    );
    const installs = this.own(workspace.createFileSystemWatcher(INSTALLED));
    for (const on of [installs.onDidCreate, installs.onDidChange]) this.own(on(() => this.#reloadAll()));
    this.own(workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === "file" && this.#forget(uri.fsPath)));
    this.own({ dispose: () => this.#outdate() });
    this.#loadShown();
  }

  get all(): DagFile[] {
    return [...this.#dagFiles.values()];
  }

  of(file: string): DagFile | undefined {
    return this.#dagFiles.get(file);
  }

  /** Always anew, since what it imports may have changed outside the editor. */
  async reload(file: string): Promise<DagFile | undefined> {
    this.#abandon(file);
    for (let load = this.#load(file); !this.signal.aborted; load = this.#load(file)) {
      await load.done;
      if (!load.owner.signal.aborted) break;
    }
    return this.of(file);
  }

  /** Keeps a file loaded though no editor shows it. */
  hold(file: string): Disposable {
    const hold = { file };
    this.#held.add(hold);
    this.#loadShown();
    return { dispose: () => this.#held.delete(hold) };
  }

  #saved({ uri }: TextDocument): void {
    if (uri.scheme === "file" && workspace.getWorkspaceFolder(uri)) this.#reloadAll();
  }

  #reloadAll(): void {
    this.#outdate();
    this.#loadShown();
    if (workspace.isTrusted) for (const { file, problems } of this.all) if (problems.length > 0) this.#load(file);
  }

  #outdate(): void {
    for (const file of this.#loads.keys()) this.#abandon(file);
  }

  #abandon(file: string): void {
    this.#loads.get(file)?.owner.dispose();
    this.#loads.delete(file);
  }

  #forget(file: string): void {
    if ([...this.#held].some((hold) => hold.file === file)) return;
    this.#abandon(file);
    if (this.#dagFiles.delete(file)) this.changed();
  }

  #loadShown(): void {
    if (!workspace.isTrusted) return;
    for (const { file } of this.#held) this.#load(file);
    for (const { document } of window.visibleTextEditors) {
      if (!this.#loads.has(document.uri.fsPath) && this.#definesDags(document)) this.#load(document.uri.fsPath);
    }
  }

  #definesDags(document: TextDocument): boolean {
    const { uri } = document;
    if (uri.scheme !== "file" || !workspace.getWorkspaceFolder(uri)) return false;
    if (this.#dagFiles.has(uri.fsPath) || looksLikeDagFile(uri.fsPath, document.getText())) return true;
    const live = this.#servers.session?.live;
    const folder = live?.server.servedFolder;
    return !!folder && [...live.dags.values()].some(({ file }) => resolve(folder, file) === uri.fsPath);
  }

  #load(file: string): { owner: Owner; done: Promise<void> } {
    let load = this.#loads.get(file);
    if (load) return load;
    const owner = new Owner();
    const done = loadDagFile(file, this.of(file), owner.signal).then((dagFile) => {
      if (owner.signal.aborted) return;
      this.#dagFiles.set(file, dagFile);
      const paths = this.all.flatMap((each) => (each.manifests.length > 0 ? each.file : []));
      void commands.executeCommand("setContext", "zonda.dagFiles", paths);
      this.changed();
    });
    load = { owner, done };
    this.#loads.set(file, load);
    return load;
  }
}

async function loadDagFile(file: string, last: DagFile | undefined, signal: AbortSignal): Promise<DagFile> {
  const { manifests, problems } = await checkFile(file, signal).catch((error: unknown) => ({
    manifests: [],
    problems: [{ file, line: 1, column: 1, name: "NotLoaded", message: messageOf(error) }],
  }));
  const isBroken = manifests.length === 0 && problems.length > 0;
  if (last && isBroken) return { ...last, problems, isBroken };
  const sources = manifests.flatMap((dag) => [dag, ...dag.tasks].flatMap(({ source }) => source ?? []));
  const texts = new Map<string, string>();
  for (const path of new Set(sources.map((source) => fileOf(file, source))))
    texts.set(path, (await savedText(path)) ?? "");
  return { file, manifests, texts, problems, isBroken };
}
