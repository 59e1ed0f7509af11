const SECRET_LETTERS =
  /accesskey|apikey|authorization|connectionstring|keyfiledict|passphrase|passwd|password|privatekey|proxies|proxy|secret|serviceaccount|token|cookie|credential|webhook|pwd/;

/**
 * Whether a telling word is anywhere in the name, as in `tokenizer`. What was stored with no flag was hidden by this
 * rule, so it must never become narrower.
 */
export function holdsSecretWord(name: unknown): boolean {
  return typeof name === "string" && SECRET_LETTERS.test(name.toLowerCase().replace(/[^a-z]/g, ""));
}
