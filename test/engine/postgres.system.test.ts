import { afterAll } from "vitest";
import { startPostgres } from "../support/servers.ts";
import { engineSuite } from "./suite.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

engineSuite(async () => ({ databaseUrl: await postgres.createDatabase() }));
