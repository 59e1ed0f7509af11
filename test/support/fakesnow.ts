import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonOf } from "./python.ts";
import { launch, type TestServer } from "./servers.ts";

/** An emulator of Snowflake on loopback, which translates each statement for DuckDB and runs it. */
export async function startFakesnow(): Promise<TestServer> {
  const { port, stop } = await launch({
    program: pythonOf("fakesnow"),
    args: (port) => [fileURLToPath(new URL("fakesnow-server.py", import.meta.url)), String(port)],
    folder: await mkdtemp(join(tmpdir(), "zonda-fakesnow-")),
    env: { AWS_EC2_METADATA_DISABLED: "true", SNOWFLAKE_DISABLE_PLATFORM_DETECTION: "true" },
    readyLine: /Uvicorn running on/,
    stopSignal: "SIGKILL",
  });
  const url = `snowflake://tester:secret@127.0.0.1:${port}/sales?account=fake&database=shop&protocol=http`;
  return { url, stop, [Symbol.asyncDispose]: stop };
}
