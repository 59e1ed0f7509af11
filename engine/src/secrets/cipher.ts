import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const TAG = { authTagLength: 16 };

// A sealed text is "<key's id>.<nonce>.<tag>.<ciphertext>". It opens only under the name that it was sealed under.

export function encrypt(keyId: string, key: Buffer, name: string, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce, TAG).setAAD(Buffer.from(name));
  const bytes = Buffer.concat([cipher.update(text), cipher.final()]);
  return [keyId, ...[nonce, cipher.getAuthTag(), bytes].map((part) => part.toString("base64url"))].join(".");
}

/** Nothing, if the text was changed or moved. */
export function decrypt(keyOf: (id: string) => Buffer, name: string, sealed: string): string | undefined {
  const [keyId = "", nonce = "", tag = "", bytes = ""] = sealed.split(".");
  const key = keyOf(keyId);
  try {
    const decipher = createDecipheriv(CIPHER, key, Buffer.from(nonce, "base64url"), TAG).setAAD(Buffer.from(name));
    decipher.setAuthTag(Buffer.from(tag, "base64url"));
    return Buffer.concat([decipher.update(bytes, "base64url"), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
