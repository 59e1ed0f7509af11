import { resolve } from "node:path";
import { waitFor } from "../dialogs.ts";
import type { Live } from "../servers/live.ts";
import { readFiles } from "../servers/reads.ts";
import type { Servers } from "../servers/servers.ts";
import { isSavedAs, savedText } from "../source/source-text.ts";

/** A file that was saved a moment ago may still be loading, and a run made now would have the old code. */
export async function whenDeployed(servers: Servers, live: Live, id: string): Promise<void> {
  const isDeployed = async (): Promise<true | undefined> => {
    if (!live.dags.has(id)) return undefined;
    const { api, dagFolder = "" } = live.server;
    for (const { path, text } of await readFiles(api, id))
      if (!isSavedAs(await savedText(resolve(dagFolder, path)), text)) return undefined;
    return true;
  };
  if (await isDeployed()) return;
  await waitFor(`Waiting for zonda dev to load ${id} as it is saved`, ({ signal }) => servers.when(isDeployed, signal));
}
