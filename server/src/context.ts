import type { Engine } from "@zonda/engine/engine";
import type { Caller } from "./access.ts";
import type { Reader } from "./reads/reader.ts";

/** What the resolvers of one operation share. */
export interface Context {
  engine: Engine;
  caller: Caller;
  reader: Reader;
}
