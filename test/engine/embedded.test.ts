import { engineSuite } from "./suite.ts";

engineSuite(async () => ({}));
