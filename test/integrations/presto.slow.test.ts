import { expect, test } from "vitest";
import { text } from "zonda";
import { useDatabase } from "../sql/harness.ts";
import { startPresto } from "../support/presto.ts";
import { trinoCases } from "./trino.cases.ts";

process.env.TZ = "Pacific/Kiritimati";

const server = useDatabase(startPresto);

trinoCases(server, "Presto");

test("a statement that is too long for its header is refused with the setting that allows it", async () => {
  const many = Array.from({ length: 1_500 }, (_, n) => n);
  await expect(server.run(text`select 1 in (${many})`)).rejects.toThrow(/too long.*max-request-header-size/);
});
