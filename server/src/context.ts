import type { Connection } from "@zonda/core/secrets/connection";
import type { AlertDestination } from "@zonda/engine/alerts/message";
import type { Engine } from "@zonda/engine/engine";
import type { Caller } from "./access.ts";
import type { Reader } from "./reads/reader.ts";

export interface ConnectionTest {
  ok: boolean;
  message: string;
}

/** `stored` is what the database holds under that id, if anything. */
export type TestConnection = (id: string, stored: Connection | undefined) => Promise<ConnectionTest>;

/** What a server is given to work with. */
export interface Backend {
  /** It stays the caller's to close, after the server. */
  engine: Engine;
  /** Given from outside, since the drivers are the SDK's. */
  testConnection: TestConnection;
  /** Absent while alerts are off. */
  alerts?: AlertDestination;
}

/** What the resolvers of one operation share. */
export interface Context extends Backend {
  caller: Caller;
  reader: Reader;
}
