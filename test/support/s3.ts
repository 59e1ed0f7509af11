import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import { condaPrefix } from "./conda.ts";
import { launch, type TestServer } from "./servers.ts";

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
  const moto = await launch({
    program: join(condaPrefix("moto"), "bin", "python"),
    args: (port) => ["-m", "moto.server", "-H", "127.0.0.1", "-p", String(port)],
    folder: await mkdtemp(join(tmpdir(), "zonda-moto-")),
    env: { AWS_EC2_METADATA_DISABLED: "true" },
    readyLine: /Running on http/,
    stopSignal: "SIGKILL",
  });
  const url = `http://127.0.0.1:${moto.port}`;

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
    client.destroy();
    await moto.stop();
  }
  return { url, bucket, credentials, connection, client, stop, [Symbol.asyncDispose]: stop };
}
