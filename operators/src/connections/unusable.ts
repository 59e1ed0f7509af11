import type { Connection } from "@zonda/sdk";
import { invalid, type Refusal } from "@zonda/sdk/operator-kit";

export function unusable({ id }: Pick<Connection, "id">, reason: string): Refusal {
  return invalid(`The connection "${id}" ${reason}`);
}
