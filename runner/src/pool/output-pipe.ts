import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Both ends of one pipe. Node would give a child one for output and one for errors, and lose the order between them. */
export async function openPipe(): Promise<{ reader: Socket; writer: Socket }> {
  const path = newPipePath();
  const server = createServer();
  const accepted = new Promise<Socket>((resolve) => server.once("connection", resolve));
  try {
    await once(server.listen({ path, exclusive: true }), "listening");
    const writer = connect(path);
    await once(writer, "connect");
    return { reader: await accepted, writer };
  } finally {
    server.close();
  }
}

/** A name that needs no file, where the system has such names. Closing the server removes one that does. */
export function newPipePath(): string {
  const name = `zonda-${randomBytes(8).toString("hex")}`;
  // Node 20 pads such a name and later versions do not, and Python must be given the very same.
  if (process.platform === "linux") return `\0${name}`.padEnd(108, "\0");
  return process.platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
}
