import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { isPlainObject } from "@zonda/core/values";
import { listOf, type Reader, string, wrong } from "./build/readers.ts";
import { atCallSite, callSite } from "./errors.ts";

/** Data that one DAG makes and others wait for, such as a table or a file. */
export interface Asset {
  /** What names it. Assets with the same URI are the same asset. */
  readonly uri: string;
}

/**
 * Names some data. A task that lists it in `outlets` updates it by succeeding, and that starts the DAGs that have it
 * in `schedule.assets`. The URI is only a name: two assets are the same if their URIs are.
 */
export function asset(uri: string): Asset {
  return { uri: atCallSite(callSite(asset), "asset()", () => assetUri(uri, "the URI")) };
}

const assetUri: Reader<string> = (value, name) => {
  const uri = string(value, name);
  if (uri.length > LIMITS.assetUriLength) {
    throw invalid(`${name} is longer than the limit of ${LIMITS.assetUriLength} characters.`);
  }
  if (/:\/\/[^/:]*:[^/]*@/.test(uri)) throw invalid(`${name} holds a password, which every viewer would see.`);
  if (uri === "" || uri !== uri.trim()) throw wrong(name, "a name with no space around it", uri);
  return uri;
};

const uriOfAsset: Reader<string> = (value, name) => {
  if (!isPlainObject(value) || !("uri" in value)) throw wrong(name, "what asset() returned", value);
  return assetUri(value.uri, name);
};

export const assetUris: Reader<string[]> = (value, name) => [...new Set(listOf(uriOfAsset)(value, name))];
