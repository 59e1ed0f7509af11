import { expect, test } from "vitest";
import { text } from "zonda";
import { Subject, useDatabase } from "../sql/harness.ts";
import { startTrino } from "../support/trino.ts";
import { trinoCases } from "./trino.cases.ts";

process.env.TZ = "Pacific/Kiritimati";

const server = useDatabase(startTrino);

trinoCases(server, "Trino");

test("a connection of the type presto sends Presto's headers", async () => {
  const presto = Object.assign(new Subject(), { url: server.url.replace("trino:", "presto:") });
  expect(await presto.run(text`select ${"it's ?"} as said limit ${1}`)).toEqual([{ said: "it's ?" }]);
});
