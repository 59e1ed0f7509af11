import { type Address, tokenRefused, unreachable } from "./address.ts";
import { type Answer, isAnswer } from "./answer.ts";

export async function post(address: Address, operation: object, signal: AbortSignal): Promise<Answer> {
  const request: RequestInit = {
    method: "POST",
    headers: {
      authorization: `Bearer ${address.token}`,
      "content-type": "application/json",
      accept: "application/json",
    },
    body: JSON.stringify(operation),
    redirect: "error",
    signal,
  };
  const { status, text } = await fetch(`${address.url}/graphql`, request)
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch((error: unknown) => {
      signal.throwIfAborted();
      throw unreachable(address, reasonOf(error), error);
    });
  if (status === 401) throw tokenRefused(address);
  const body = parsed(text);
  if (isAnswer(body)) return body;
  throw unreachable(address, `what answers there (HTTP ${status}) is not its API`);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** fetch says only "fetch failed", and keeps the reason as its cause. */
function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause === undefined ? error.message : reasonOf(error.cause);
}
