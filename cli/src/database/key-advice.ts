import { Keyring } from "@zonda/engine/secrets";
import { folderSecretKey } from "../dev/state-folder.ts";
import type { Settings } from "../settings/settings.ts";

/** Says where the keys with these ids are, if they are here, and never what they are. */
export function keyAdvice(keyIds: readonly string[], { secretKey, oldSecretKey }: Settings): string {
  if (keyIds.length === 0) return "It holds no secrets, so any ZONDA_SECRET_KEY will do.";
  const here = [
    ["the key in ZONDA_SECRET_KEY here", secretKey],
    ["the key in ZONDA_OLD_SECRET_KEY here", oldSecretKey],
    ["the key in this folder's .zonda/secret-key", folderSecretKey()],
  ] as const;
  const [first, ...others] = keyIds.map((id) => {
    const found = here.find(([, key]) => key !== undefined && new Keyring({ current: key }).currentId === id);
    return found?.[0] ?? "a key that is not here: the source's ZONDA_SECRET_KEY, or the text of its .zonda/secret-key";
  });
  const also = others.map((other) => ` A change of keys was under way, so ZONDA_OLD_SECRET_KEY must be ${other}.`);
  return `Secrets stay encrypted. To open them, ZONDA_SECRET_KEY must be ${first}.${also.join("")}`;
}
