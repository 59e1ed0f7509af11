import { createReadStream } from "node:fs";
import { createGunzip } from "node:zlib";
import { z } from "zod";

// An archive is gzipped lines of JSON: a header, each table followed by its rows, and an end. A row is a list of its
// values as PostgreSQL writes them in text. Gzip's checksum covers it all.

export const ARCHIVE_FORMAT = 1;

/** Rows travel in chunks of about this size, so that memory does not follow the size of the database. */
export const CHUNK = { bytes: 4_000_000, rows: 5_000 };

const Versioned = z.object({ zondaExport: z.number() });
const Header = Versioned.extend({
  madeAt: z.string(),
  migration: z.object({ name: z.string(), checksum: z.string() }),
});
const Marker = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ end: z.record(z.string(), z.number()) }),
]);

export type Header = z.infer<typeof Header>;
export type Marker = z.infer<typeof Marker>;
/** By table. */
export type RowCounts = Record<string, number>;

export interface Archive {
  header: Header;
  /** A row stays as its line. */
  entries(): AsyncGenerator<Marker | string>;
}

/** Reads the file to its end first, so that a damaged one is refused before any database is touched. */
export async function openArchive(path: string): Promise<Archive> {
  let [first, last] = ["", ""];
  for await (const line of linesOf(path)) [first, last] = [first || line, line];

  const format = parsed(Versioned, first)?.zondaExport;
  if (format !== undefined && format > ARCHIVE_FORMAT) {
    throw new Error(`A newer Zonda wrote ${path}, in format ${format}. Upgrade Zonda to import it.`);
  }
  const header = parsed(Header, first);
  if (!header) throw new Error(`${path} is not a file from \`zonda db export\`.`);
  if (!("end" in (parsed(Marker, last) ?? {}))) throw damaged(path, "it has no end");

  async function* entries(): AsyncGenerator<Marker | string> {
    for await (const line of linesOf(path)) {
      if (line === first) continue;
      const entry = line.startsWith("[") ? line : parsed(Marker, line);
      if (!entry) throw damaged(path, "a line is neither a table nor a row");
      yield entry;
    }
  }
  return { header, entries };
}

async function* linesOf(path: string): AsyncGenerator<string> {
  const file = createReadStream(path);
  const text = file.pipe(createGunzip()).setEncoding("utf8");
  file.on("error", (error) => text.destroy(error));
  let line = "";
  try {
    // Not by readline, which reads far ahead of a slow consumer.
    for await (const chunk of text as AsyncIterable<string>) {
      const [rest = "", ...begun] = chunk.split("\n");
      line += rest;
      for (const next of begun) {
        yield line;
        line = next;
      }
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith("Z_") ? damaged(path, message) : new Error(`Can't read ${path}: ${message}`);
  } finally {
    file.destroy();
  }
}

function parsed<T>(schema: z.ZodType<T>, line: string): T | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function damaged(path: string, reason: string): Error {
  return new Error(`${path} is cut short, damaged or not from \`zonda db export\`: ${reason}. Nothing was imported.`);
}
