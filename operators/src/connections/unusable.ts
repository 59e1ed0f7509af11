import type { Connection } from "@zonda/core/secrets/connection";
import type { Refusal } from "@zonda/core/errors/refusal";
import { invalid } from "@zonda/sdk/authoring/build/mistake";

export function unusable({ id }: Pick<Connection, "id">, reason: string): Refusal {
  return invalid(`The connection "${id}" ${reason}`);
}
