import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { Refusal } from "@zonda/core/refusal";

const SHORTEST_KEY = 32;
const CIPHER = "aes-256-gcm";
const TAG = { authTagLength: 16 };

export interface SecretKeys {
  /** ZONDA_SECRET_KEY */
  current: string;
  /** Such as ZONDA_OLD_SECRET_KEY. */
  old?: readonly string[];
}

/** The keys that this process holds. Each has an id, which says nothing of it and is stored with what it seals. */
export class Keyring {
  readonly currentId: string;
  readonly #keys: Map<string, Buffer>;

  constructor({ current, old = [] }: SecretKeys) {
    if ([current, ...old].some(({ length }) => length < SHORTEST_KEY)) {
      const name = current.length < SHORTEST_KEY ? "ZONDA_SECRET_KEY" : "ZONDA_OLD_SECRET_KEY";
      const advice = "To make one: openssl rand -base64 32";
      throw new Refusal("INVALID", `${name} must have ${SHORTEST_KEY} characters or more. ${advice}`);
    }
    this.currentId = idOf(current);
    this.#keys = new Map([current, ...old].map((key) => [idOf(key), derive(key, "cipher", 32)]));
  }

  get ids(): string[] {
    return [...this.#keys.keys()];
  }

  /** Binds it to its row's name, so that it opens nowhere else. */
  seal(keyId: string, name: string, value: unknown): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.#key(keyId), nonce, TAG).setAAD(Buffer.from(name));
    const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return [keyId, ...[nonce, cipher.getAuthTag(), text].map((part) => part.toString("base64url"))].join(".");
  }

  /** What was sealed under this name. The cipher vouches that it is what was put there, and so for its type. */
  open<T>(name: string, sealed: string): T {
    const [keyId = "", nonce = "", tag = "", text = ""] = sealed.split(".");
    const key = this.#key(keyId);
    try {
      const decipher = createDecipheriv(CIPHER, key, Buffer.from(nonce, "base64url"), TAG).setAAD(Buffer.from(name));
      decipher.setAuthTag(Buffer.from(tag, "base64url"));
      return JSON.parse(Buffer.concat([decipher.update(text, "base64url"), decipher.final()]).toString()) as T;
    } catch {
      throw new Refusal("CONFLICT", `The ${name} can't be decrypted: its row was changed outside Zonda. Delete it.`);
    }
  }

  #key(id: string): Buffer {
    const key = this.#keys.get(id);
    if (key) return key;
    const advice = "If the key was rotated, restart it with the new ZONDA_SECRET_KEY.";
    throw new Refusal("CONFLICT", `Secrets are encrypted under a key that this process does not have. ${advice}`);
  }
}

function idOf(key: string): string {
  return derive(key, "id", 8).toString("hex");
}

function derive(key: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync("sha256", key, "zonda", purpose, bytes));
}
