import { hkdfSync } from "node:crypto";
import { Refusal } from "@zonda/core/errors";
import type { Encoded } from "@zonda/core/values";
import { decrypt, encrypt } from "./cipher.ts";

const SHORTEST_KEY = 32;
/** Begins a sealed value, and no other. */
const SEALED = "!";

export interface SecretKeys {
  /** ZONDA_SECRET_KEY */
  current: string;
  /** Such as ZONDA_OLD_SECRET_KEY. */
  old?: readonly string[];
}

/**
 * The keys that this process holds. Each has an id, which says nothing of it and is stored with what it seals. Values
 * are sealed under a second key that is derived from it, and that outlives it: see value-keys.ts.
 */
export class Keyring {
  readonly currentId: string;
  readonly #keys: Map<string, Buffer>;
  readonly #valueKeys: Map<string, Buffer>;

  constructor({ current, old = [] }: SecretKeys) {
    if ([current, ...old].some(({ length }) => length < SHORTEST_KEY)) {
      const name = current.length < SHORTEST_KEY ? "ZONDA_SECRET_KEY" : "ZONDA_OLD_SECRET_KEY";
      const advice = "To make one: openssl rand -base64 32";
      throw new Refusal("INVALID", `${name} must have ${SHORTEST_KEY} characters or more. ${advice}`);
    }
    this.currentId = idOf(current);
    this.#keys = new Map([current, ...old].map((key) => [idOf(key), derive(key, "cipher", 32)]));
    this.#valueKeys = new Map([current, ...old].map((key) => [idOf(key), derive(key, "values", 32)]));
  }

  get ids(): string[] {
    return [...this.#keys.keys()];
  }

  /** Binds it to its row's name, so that it opens nowhere else. */
  seal(keyId: string, name: string, content: unknown): string {
    return encrypt(keyId, held(this.#keys, keyId), name, JSON.stringify(content));
  }

  /** What was sealed under this name. The cipher vouches that it is what was put there, and so for its type. */
  open<T>(name: string, sealed: string): T {
    const json = decrypt((id) => held(this.#keys, id), name, sealed);
    if (json !== undefined) return JSON.parse(json) as T;
    throw new Refusal("CONFLICT", `The ${name} can't be decrypted: its row was changed outside Zonda. Delete it.`);
  }

  valueKey(id: string): Buffer {
    return held(this.#valueKeys, id);
  }

  addValueKey(id: string, key: Buffer): void {
    this.#valueKeys.set(id, key);
  }

  /** It is bound to no row, as a backfill's params are copied to its runs. */
  sealValue(keyId: string, data: Encoded): Encoded {
    return SEALED + encrypt(keyId, this.valueKey(keyId), "value", data);
  }

  /** A value as it was before it was stored, whether or not it was sealed. */
  openValue(stored: Encoded): Encoded {
    if (!stored.startsWith(SEALED)) return stored;
    const data = decrypt((id) => this.valueKey(id), "value", stored.slice(SEALED.length));
    if (data !== undefined) return data;
    throw new Refusal("CONFLICT", "A value that holds a secret can't be decrypted: it was changed outside Zonda.");
  }
}

function held(keys: Map<string, Buffer>, id: string): Buffer {
  const key = keys.get(id);
  if (key) return key;
  const advice = "If the key was rotated, restart it with the new ZONDA_SECRET_KEY.";
  throw new Refusal("CONFLICT", `Secrets are encrypted under a key that this process does not have. ${advice}`);
}

function idOf(key: string): string {
  return derive(key, "id", 8).toString("hex");
}

function derive(key: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync("sha256", key, "zonda", purpose, bytes));
}
