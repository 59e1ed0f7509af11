import { resolve } from "node:path";
import type { SourcePosition } from "@zonda/core/errors";

/** Something to underline. Its `file` is a full path. */
export interface Problem extends SourcePosition {
  name: string;
  message: string;
}

interface FileFailure {
  file: string;
  failure: { name: string; message: string; source?: SourcePosition | null };
}

/** `folder` is where the paths begin. */
export function problemOf(folder: string, { file, failure: { name, message, source } }: FileFailure): Problem {
  return { line: 1, column: 1, ...source, file: resolve(folder, source?.file ?? file), name, message };
}

/** The editor and `zonda dev` both find a load error, and each file that imports a broken one has its error. */
export function distinct(problems: Problem[]): Problem[] {
  return [
    ...new Map(problems.map((each) => [JSON.stringify([each.file, each.line, each.column, each.name]), each])).values(),
  ];
}
