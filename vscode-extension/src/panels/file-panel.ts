import { basename } from "node:path";
import type { Manifest } from "@zonda/core/dags";
import { shapeOfManifest, sourceOf } from "@zonda/ui/graph-shape";
import { Uri, type WebviewPanel, workspace } from "vscode";
import type { Owner } from "../owner.ts";
import type { DagFiles } from "../source/dag-files.ts";
import { reveal } from "../source/reveal.ts";
import { fileOf, lineFollower } from "../source/source-text.ts";
import type { FromWebview, Screen, Subject } from "./messages.ts";
import { Panel } from "./panel.ts";

/** The graph of a DAG as its file is saved. It needs no server. */
export class FilePanel extends Panel {
  readonly subject: Subject & { kind: "file" };
  readonly #dagFiles: DagFiles;

  constructor(view: WebviewPanel, extension: Uri, subject: Subject & { kind: "file" }, dagFiles: DagFiles) {
    super(view, extension);
    this.subject = subject;
    this.#dagFiles = dagFiles;
  }

  protected loaded(page: Owner): void {
    let shown: string | undefined;
    const draw = (): void => {
      const screen = this.#screen();
      if (JSON.stringify(screen) === shown) return;
      shown = JSON.stringify(screen);
      this.view.title = `Graph of ${screen.kind === "file" ? screen.dagId : basename(this.subject.file)}`;
      this.post({ type: "show", subject: this.subject, screen });
    };
    page.own(this.#dagFiles.hold(this.subject.file));
    page.own(this.#dagFiles.onChange(draw));
    draw();
  }

  protected async receive(message: FromWebview): Promise<void> {
    const manifest = this.#manifest();
    const source = message.type === "showNode" && manifest && sourceOf(shapeOfManifest(manifest), message.id);
    if (!source) return;
    const file = fileOf(this.subject.file, source);
    const document = await workspace.openTextDocument(Uri.file(file));
    const loaded = this.#dagFiles.of(this.subject.file)?.texts.get(file) ?? "";
    const line = lineFollower(loaded, document.getText())(source.line - 1) ?? source.line - 1;
    await reveal(document.uri, { line: line + 1, column: source.column });
  }

  /** If the file has one DAG, that is drawn, so that the graph follows a change of its id. */
  #manifest(): Manifest | undefined {
    const manifests = this.#dagFiles.of(this.subject.file)?.manifests ?? [];
    return manifests.length === 1 ? manifests[0] : manifests.find(({ dagId }) => dagId === this.subject.dagId);
  }

  #screen(): Screen {
    const name = basename(this.subject.file);
    if (!workspace.isTrusted)
      return { kind: "note", title: "Not trusted", text: "Trust this workspace to draw its DAGs." };
    const [dagFile, manifest] = [this.#dagFiles.of(this.subject.file), this.#manifest()];
    const [problem] = dagFile?.problems ?? [];
    const error = problem && `${basename(problem.file)}:${problem.line}: ${problem.message}`;
    if (manifest) return { kind: "file", dagId: manifest.dagId, shape: shapeOfManifest(manifest), error };
    if (!dagFile) return { kind: "note", title: `Loading ${name}…`, text: "" };
    if (error) return { kind: "note", title: `${name} does not load`, text: error };
    return { kind: "note", title: `${name} does not export this DAG`, text: "Export it, and save the file." };
  }
}
