import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";

/** For an id that a caller chooses, so that a request can be repeated. `what` is such as "A run id". */
export function refuseBadId(what: string, id: string): void {
  if (!/^[\w.:+@~-]+$/.test(id) || id.length > LIMITS.idLength) {
    throw new Refusal("INVALID", `${what} is 1 to ${LIMITS.idLength} letters, digits and any of _ . : + @ ~ -`);
  }
  // In a link, "." and ".." are steps of the path.
  if (/^\.+$/.test(id)) throw new Refusal("INVALID", `${what} must have more than dots.`);
}
