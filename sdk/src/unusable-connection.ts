import type { Connection } from "@zonda/core/connection";
import type { Refusal } from "@zonda/core/refusal";
import { invalid } from "./build/mistake.ts";

export function unusable({ id }: Pick<Connection, "id">, reason: string): Refusal {
  return invalid(`The connection "${id}" ${reason}`);
}
