import { afterAll } from "vitest";
import { startPostgres } from "../support/servers.ts";
import { keyCases } from "./keys.cases.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

keyCases(async () => ({ databaseUrl: await postgres.createDatabase() }));
