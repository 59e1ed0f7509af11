import { allNodes, PAGE_INFO } from "@zonda/client/pages";
import { parseJson } from "../input/json-options.ts";
import { connect } from "../remote/server.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { table } from "../terminal/table.ts";
import { inline, paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export interface UpdateOptions extends JsonOption {
  data?: string;
  id?: string;
}

export async function listAssets({ json }: JsonOption): Promise<void> {
  const client = connect();
  const nodes = { uri: true, producers: true, consumers: true } as const;
  const assets = await allNodes(
    async (__args) => (await client.query({ assets: { __args, nodes, pageInfo: PAGE_INFO } })).assets,
  );
  if (json) return printJson(assets);
  if (assets.length === 0) return stdout.print("No DAG names an asset.");
  const rows = assets.map(({ uri, producers, consumers }) =>
    [uri, producers.join(", "), consumers.join(", ")].map((text) => inline(text)),
  );
  stdout.print(table(rows, { head: ["ASSET", "UPDATED BY", "SCHEDULES"] }));
}

export async function updateAsset(uri: string, { data: text, id, json }: UpdateOptions): Promise<void> {
  const data = text === undefined ? undefined : parseJson("--data", text);
  const update = await connect().updateAsset(uri, { data, id });
  if (json) return printJson(update);
  stdout.print(
    `Updated ${paint("bold", inline(uri))}. It schedules ${inline(update.consumers.join(", ")) || "no DAG"}.`,
  );
}
