// A Python file's own bundle, which only the code view reads.
import { isUtf8 } from "node:buffer";
import { type Bundle, bundleHash } from "@zonda/core/dags";
import { storableText } from "@zonda/core/errors";
import type { Snapshot } from "./snapshot.ts";

const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

/** Of the files that it read, it holds the modules. Data, which may be large or private, is not shown. */
export function sourceBundle(file: string, read: readonly string[] = [], snapshot?: Snapshot): Bundle {
  const modules = [...new Set([file, ...read.filter((path) => path.endsWith(".py"))])].sort();
  const sources = modules.flatMap((path) => {
    const bytes = snapshot?.bytesOf(path);
    return bytes ? [[path, storableText(pythonText(bytes))] as const] : [];
  });
  const contents = { code: "", sourceMap: "", sources: Object.fromEntries(sources) };
  return { hash: bundleHash(contents), ...contents };
}

function pythonText(bytes: Buffer): string {
  const coding = isUtf8(bytes) ? "utf-8" : (CODING_LINE.exec(bytes.toString("latin1", 0, 1024))?.[1] ?? "utf-8");
  return decoderOf(coding).decode(bytes).replace(/\r\n?/g, "\n");
}

function decoderOf(coding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(coding);
  } catch {
    // Python has names that the web lacks, of which "latin-1" is the common one.
    return new TextDecoder("latin1");
  }
}
