/** What gave a Variable's flag its value: someone who said so, the Variable's key, or a password in its value. */
export const CHOOSERS = ["declaration", "key", "value"] as const;

export interface Secrecy {
  secret: boolean;
  chosenBy: (typeof CHOOSERS)[number];
}

/** The sentence in which the command, the web page and the editor say what was chosen. */
export function describeSecrecy({ secret, chosenBy }: Secrecy): string {
  if (!secret) return "It is plain: operators can read it, and logs show it.";
  if (chosenBy === "value") return "It is secret, because its value holds a password or the like, which logs mask.";
  return `It is secret${chosenBy === "key" ? ", because of its key" : ""}: only an admin can reveal it, and logs mask it.`;
}
