import { resolve } from "node:path";
import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { StoreLocation } from "@zonda/engine/outputs";

const UNITS: Record<string, number> = { b: 1, kb: 1e3, kib: 2 ** 10, mb: 1e6, mib: 2 ** 20 };

export function storeLocation(text: string, name: string): StoreLocation {
  const [, bucket, path = ""] = /^s3:\/\/([\w.-]+)(?:\/+([^?#]*?)\/*)?$/i.exec(text) ?? [];
  if (bucket) return { bucket, prefix: path && `${path}/` };
  // One letter before a colon is a drive.
  if (!/^(~|[a-z][\w+.-]+:)/i.test(text)) return { folder: resolve(text) };
  throw new Refusal("INVALID", `${name} must be a folder's path, with no ~, or look like s3://bucket/prefix.`);
}

export function thresholdBytes(text: string, name: string): number {
  const [, number, unit = ""] = /^(\d+(?:\.\d+)?) ?([km]i?b|b)$/.exec(text.toLowerCase()) ?? [];
  const bytes = Math.floor(Number(number) * (UNITS[unit] ?? 0));
  if (bytes >= 1e3 && bytes <= LIMITS.valueBytes) return bytes;
  throw new Refusal("INVALID", `${name} must be a size with its unit, from 1kB to ${LIMITS.valueBytes / 2 ** 20}MiB.`);
}
