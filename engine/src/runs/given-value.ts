import { Refusal } from "@zonda/core/errors";
import { decode } from "@zonda/core/values";

export type WithEncodedParams<Request> = Request & { encodedParams?: string };

export function withDecodedParams<Request extends { params?: unknown }>(request: WithEncodedParams<Request>): Request {
  return { ...request, params: givenValue("params", request.params, request.encodedParams) };
}

const ENCODED_NAMES = { params: "encodedParams", answer: "encodedAnswer", data: "encodedData" };

/** From a pair of arguments such as `params` and `encodedParams`. */
export function givenValue(name: keyof typeof ENCODED_NAMES, json: unknown, encoded: string | undefined): unknown {
  if (encoded === undefined) return json;
  const other = ENCODED_NAMES[name];
  if (json != null) throw new Refusal("INVALID", `Give \`${name}\` or \`${other}\`, not both.`);
  try {
    return decode(encoded);
  } catch {
    throw new Refusal(
      "INVALID",
      `\`${other}\` is not in the form of \`Value.encoded\`. Plain JSON goes in \`${name}\`.`,
    );
  }
}
