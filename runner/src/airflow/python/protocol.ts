// All that the worker and Python say to each other, as lines of JSON. The worker orders a fork from a fork server. The fork
// connects back twice, for its output and for its channel. It is sent one call, and answers with one "done".
import type { Socket } from "node:net";
import type { Failure } from "@zonda/core/errors";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

export interface PythonCall {
  /** A module of zonda_airflow/calls/, with `def run(request: Request) -> Json`. */
  name: string;
  /** The real path of a Python folder that has been written to disk. */
  folder: string;
  /** A DAG file, from the DAG folder. It is parsed first, and `request.dags` holds its DAGs by id. */
  file?: string;
  /** What Airflow's `get_parsing_context()` gives while `file` is parsed. */
  parsingContext?: { dagId: string; taskId?: string };
  input: Json;
}

export type PythonResult = { type: "returned"; value: Json } | { type: "failure"; failure: Failure };

/** The first line on each connection, as three words. The purpose is "output" or "channel". */
export interface Greeting {
  token: string;
  purpose: string;
  pid: number;
}

export type FromServer =
  | { type: "ready" }
  | { type: "refused"; message: string }
  /** A negative status is the number of a signal. */
  | { type: "exited"; token: string; status: number };

export type FromFork =
  /** One with no id wants no answer. */
  | { type: "ask"; id?: number; message: JsonObject }
  /** A process was started in a group of its own. */
  | { type: "group"; id: number }
  /** `imports` are the modules of packages that its parse imported. */
  | { type: "done"; result: PythonResult; hasChildren: boolean; imports: string[] };

export function sendLine(socket: Socket, message: unknown): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** Python writes only ASCII. A line that is cut short by the end of its process is dropped. */
export function readLines(socket: Socket, onMessage: (message: FromFork | FromServer) => void): void {
  let held = "";
  socket.on("data", (chunk: Buffer) => {
    const lines = chunk.toString("latin1").split("\n");
    lines[0] = held + lines[0];
    held = lines.pop() ?? "";
    // oxlint-disable-next-line typescript/no-unsafe-argument -- Only Zonda's own Python writes here.
    for (const line of lines) onMessage(JSON.parse(line));
  });
}
