import type { Client } from "@zonda/client";
import { FAILURE, failureOf } from "@zonda/client/run-result";
import type { Bundle, DagFile, LoadedFile } from "@zonda/core/dags";
import { LIMITS } from "@zonda/core/limits";
import { type Deployment, pack, type SentFile } from "@zonda/engine/deploys";
import { filesIn, tooLarge } from "@zonda/runner/loading";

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
  const sent = files.map((file): SentFile => {
    if ("failure" in file) return file;
    const { path, bundle, manifests, warnings } = file;
    return { path, bundle: bundle.hash, manifests, warnings };
  });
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
  const byHash = new Map<string, () => Promise<string>>();
  for (const { path, bundle, pythonFolder } of files) {
    byHash.set(bundle.hash, () => pack(`The bundle of ${path}`, bundle));
    if (pythonFolder) byHash.set(pythonFolder.hash, () => packPythonFolder(pythonFolder));
  }
  const { missingBundles } = await client.query({ missingBundles: { __args: { hashes: [...byHash.keys()] } } });
  const missing = missingBundles.flatMap((hash) => byHash.get(hash) ?? []);

  let batch = { packedBundles: new Array<string>(), bytes: 0 };
  const flush = (): Promise<unknown> =>
    client.mutate({ storeBundles: { __args: { packedBundles: batch.packedBundles } } });
  for (const packBundle of missing) {
    const packed = await packBundle();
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

function packPythonFolder(folder: Bundle): Promise<string> {
  return pack("The Python folder", folder).catch(() => {
    const sizes = filesIn(folder).map(({ path, bytes }): [string, number] => [path, bytes.length]);
    throw tooLarge(sizes, `${LIMITS.packedDeployBytes / 2 ** 20} MiB compressed, which one deploy can send`);
  });
}
