import type { Api, CallOptions } from "./api.ts";
import type { MutationSelection } from "./selection.ts";

/** By client, the id of each request whose answer was lost. It may have been carried out. */
const unanswered = new WeakMap<Pick<Api, "mutate">, Map<string, string>>();

/** Gives the backfill's id. A call that repeats one which got no answer is sent as the same request. */
export async function requestBackfill(
  api: Pick<Api, "mutate">,
  request: NonNullable<MutationSelection["startBackfill"]>["__args"],
  options?: CallOptions,
): Promise<string> {
  const [ids, name] = [unanswered.get(api) ?? new Map<string, string>(), JSON.stringify(request)];
  // A page that is served without TLS has no `crypto.randomUUID`.
  const requestId = request.requestId ?? ids.get(name) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.set(api, ids.set(name, requestId));
  const __args = { ...request, requestId };
  const { id } = (await api.mutate({ startBackfill: { __args, id: true } }, options)).startBackfill;
  ids.delete(name);
  return id;
}
