import type { Client } from "@zonda/client";
import { FAILURE, failureOf } from "@zonda/client/run-result";
import type { DagFile, LoadedFile } from "@zonda/core/dags";
import { LIMITS } from "@zonda/core/limits";
import { type Deployment, pack, type SentFile } from "@zonda/engine/deploys";

export interface DeployRequest {
  source: string;
  files: readonly DagFile[];
  allowEmpty?: boolean;
}

/** Bundles go first, and change nothing until the last request deploys them all at once. */
export async function sendDeploy(
  client: Client,
  request: DeployRequest,
): Promise<Deployment & { bundlesSent: number }> {
  const { source, allowEmpty } = request;
  // A module that only helps others is already in their bundles.
  const files = request.files.filter((file) => "failure" in file || file.manifests.length > 0 || file.warnings);
  const sent = files.map((file): SentFile => ("failure" in file ? file : { ...file, bundle: file.bundle.hash }));
  const packedFiles = await pack(`The description of the source "${source}"`, sent);
  const bundlesSent = await sendBundles(
    client,
    files.filter((file) => "bundle" in file),
  );

  const { deploy } = await client.mutate({
    deploy: {
      __args: { source, packedFiles, allowEmpty },
      changed: true,
      removed: true,
      errors: { file: true, failure: FAILURE },
    },
  });
  const errors = deploy.errors.map(({ file, failure }) => ({ file, failure: failureOf(failure) }));
  return { ...deploy, errors, bundlesSent };
}

async function sendBundles(client: Client, files: readonly LoadedFile[]): Promise<number> {
  const byHash = new Map(files.map((file) => [file.bundle.hash, file]));
  const { missingBundles } = await client.query({ missingBundles: { __args: { hashes: [...byHash.keys()] } } });
  const missing = missingBundles.flatMap((hash) => byHash.get(hash) ?? []);

  let batch = { packedBundles: new Array<string>(), bytes: 0 };
  const flush = (): Promise<unknown> =>
    client.mutate({ storeBundles: { __args: { packedBundles: batch.packedBundles } } });
  for (const { path, bundle } of missing) {
    const packed = await pack(`The bundle of ${path}`, bundle);
    const bytes = Buffer.byteLength(packed, "base64");
    if (batch.bytes + bytes > LIMITS.packedDeployBytes || batch.packedBundles.length === LIMITS.bundlesPerRequest) {
      await flush();
      batch = { packedBundles: [], bytes: 0 };
    }
    batch.packedBundles.push(packed);
    batch.bytes += bytes;
  }
  if (missing.length > 0) await flush();
  return missing.length;
}
