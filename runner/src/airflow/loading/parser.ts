import type { Bundle, Manifest } from "@zonda/core/dags";
import { type Failure, Refusal } from "@zonda/core/errors";
import { formatDuration } from "@zonda/core/time";
import type { LoadRequest } from "../../loading/file-loader.ts";
import { describePythonFile } from "../manifest/index.ts";
import { AirflowPython, type Json, type JsonObject } from "../python/index.ts";
import { answerSecrets } from "../tasks/secrets.ts";
import type { SecretReader } from "./load-secrets.ts";
import { maskedFailure, maskedManifest } from "./masking.ts";
import { PythonFolders } from "./python-folders.ts";

/** Providers are slow to import, so a parse counts as making progress for this long, as does the import of Airflow. */
const PATIENCE_MS = 5_000;
const PROGRESS_EVERY_MS = 200;

export type Parsed =
  | { failure: Failure }
  | {
      manifests: Manifest[];
      warnings: Failure[];
      /** From the DAG folder: the files that it imported or opened, and the folders that it listed. */
      read: string[];
      /** It started a program, which may have read any file. */
      mayHaveReadMore: boolean;
    };

/** Has Airflow's library run the top level of files. */
export class Parser {
  readonly #python: AirflowPython;
  readonly #folders = new PythonFolders((hash) => Promise.reject(new Error(`There is no Python folder ${hash}.`)));
  readonly #timeLimit: { ms: number; message: string };

  constructor(interpreter: string, env: NodeJS.ProcessEnv, timeLimitMs: number) {
    this.#python = new AirflowPython({ interpreter, env });
    const message = `The file did not finish loading in ${formatDuration(timeLimitMs)}. Slow work belongs in a task.`;
    this.#timeLimit = { ms: timeLimitMs, message };
  }

  async parse(bundle: Bundle, { path, signal, onProgress }: LoadRequest, reader: SecretReader): Promise<Parsed> {
    using folder = await this.#folders.open(bundle.hash, () => Promise.resolve(bundle));
    const read = new Set<string>();
    let mayHaveReadMore = false;
    const answer = async (message: JsonObject): Promise<Json> => {
      if (message["type"] === "StartedProgram") mayHaveReadMore = true;
      else if (message["type"] === "ReadPath" && typeof message["path"] === "string") read.add(message["path"]);
      else return answerSecrets(message, reader) ?? refuse(message);
      return null;
    };
    let sentAt = Number.POSITIVE_INFINITY;
    const onSent = (): void => void (sentAt = performance.now());
    const progress = setInterval(() => performance.now() - sentAt < PATIENCE_MS && onProgress(), PROGRESS_EVERY_MS);
    const options = { signal, timeLimit: this.#timeLimit, graceMs: 0, onSent, answer };
    const described = await describePythonFile(this.#python, folder.path, path, options).finally(() =>
      clearInterval(progress),
    );
    if (described.type === "failure") return { failure: maskedFailure(described.failure, reader.masker) };
    const manifests = described.manifests.map((manifest) => maskedManifest(manifest, reader.masker));
    const warnings = described.warnings.map((warning) => maskedFailure(warning, reader.masker));
    return { manifests, warnings, read: [...read, ...described.files], mayHaveReadMore };
  }

  async close(): Promise<void> {
    await this.#python.close();
    await this.#folders.close();
  }
}

function refuse({ type }: JsonObject): never {
  const rule = "The top level of a file may only read Variables and Connections";
  throw new Refusal("INVALID", `${rule}, and this one asks for ${JSON.stringify(type)}. Move that into a task.`);
}
