// Which files Airflow would look for DAGs in.
import { constants, inflateRawSync } from "node:zlib";

const DIRECTORY_ENTRY = "PK\x01\x02";
const DEFLATED = 8;
/** Of each module in an archive, as it is packed. */
const BYTES_READ = 32 * 1024;

export function mayHoldDags(path: string, bytes: Buffer, env: NodeJS.ProcessEnv): boolean {
  const isSafeMode = !/^(f|false|0)$/i.test(env["AIRFLOW__CORE__DAG_DISCOVERY_SAFE_MODE"]?.trim() ?? "");
  const modules = path.endsWith(".zip") ? topModulesOf(bytes) : [bytes];
  return modules.some((module) => !isSafeMode || mentionsAirflow(module.toString("latin1")));
}

function mentionsAirflow(text: string): boolean {
  return /airflow/i.test(text) && /dag|asset/i.test(text);
}

/** The start of each .py file at the top of a zip archive. A damaged archive has none. */
function topModulesOf(zip: Buffer): Buffer[] {
  const modules: Buffer[] = [];
  try {
    for (let at = zip.indexOf(DIRECTORY_ENTRY); at >= 0; at = zip.indexOf(DIRECTORY_ENTRY, at + 1)) {
      if (!/^[^/]+\.py$/.test(zip.toString("utf8", at + 46, at + 46 + zip.readUInt16LE(at + 28)))) continue;
      const header = zip.readUInt32LE(at + 42);
      const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
      const packed = zip.subarray(start, start + Math.min(zip.readUInt32LE(at + 20), BYTES_READ));
      const isDeflated = zip.readUInt16LE(at + 10) === DEFLATED;
      modules.push(isDeflated ? inflateRawSync(packed, { finishFlush: constants.Z_SYNC_FLUSH }) : packed);
    }
    return modules;
  } catch {
    return [];
  }
}
