import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import type { TestServer } from "./servers.ts";

const MOTO = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "zonda", "moto-5.1.22");

export interface TestS3 extends TestServer {
  /** It is empty at first. */
  bucket: string;
  /** The server takes any, and checks no signature. */
  credentials: { accessKeyId: string; secretAccessKey: string };
  /** An `aws` connection to it, as JSON. */
  connection: string;
  client: S3Client;
}

/** A Moto of its own on a free loopback port, which is its `url`. */
export async function startS3(): Promise<TestS3> {
  if (!existsSync(join(MOTO, "installed"))) {
    throw new Error("This test needs Moto. Install it with: test/support/install-moto.sh");
  }
  const child = spawn(join(MOTO, "bin", "python"), ["-m", "moto.server", "-H", "127.0.0.1", "-p", "0"], {
    env: { AWS_EC2_METADATA_DISABLED: "true" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(child, "close");
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);

  let output = "";
  let url: string | undefined;
  for await (const line of createInterface(child.stderr)) {
    output += `${line}\n`;
    url = /Running on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (url) break;
  }
  child.stderr.resume();
  if (!url) throw new Error(`Moto did not start:\n${output}`);

  const [bucket, region] = ["lake", "us-east-1"];
  const credentials = { accessKeyId: "test-key-id", secretAccessKey: "test-secret-key" };
  const client = new S3Client({ endpoint: url, region, credentials, forcePathStyle: true, defaultsMode: "standard" });
  await client.send(new CreateBucketCommand({ Bucket: bucket }));
  const connection = JSON.stringify({
    conn_type: "aws",
    login: credentials.accessKeyId,
    password: credentials.secretAccessKey,
    extra: { endpoint_url: url, region_name: region },
  });
  async function stop(): Promise<void> {
    process.off("exit", kill);
    client.destroy();
    kill();
    await closed;
  }
  return { url, bucket, credentials, connection, client, stop, [Symbol.asyncDispose]: stop };
}
