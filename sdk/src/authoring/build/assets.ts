import { LIMITS } from "@zonda/core/limits";
import { isPlainObject } from "@zonda/core/values/storable";
import { invalid } from "../../templates/errors.ts";
import { listOf, type Reader, string, wrong } from "./readers.ts";

export const assetUri: Reader<string> = (value, name) => {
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
