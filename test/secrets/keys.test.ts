import { keyCases } from "./keys.cases.ts";

keyCases(async () => ({}));
