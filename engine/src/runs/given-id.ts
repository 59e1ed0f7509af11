import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";

/** For an id that a caller chooses, so that a request can be repeated. `what` is such as "A run id". */
export function refuseBadId(what: string, id: string): void {
  const fault = faultOf(id);
  if (fault) throw new Refusal("INVALID", `${what} ${fault}`);
}

export function isGoodId(id: string): boolean {
  return faultOf(id) === undefined;
}

function faultOf(id: string): string | undefined {
  if (!/^[\w.:+@~-]+$/.test(id) || id.length > LIMITS.idLength) {
    return `is 1 to ${LIMITS.idLength} letters, digits and any of _ . : + @ ~ -`;
  }
  // In a link, "." and ".." are steps of the path.
  return /^\.+$/.test(id) ? "must have more than dots." : undefined;
}
