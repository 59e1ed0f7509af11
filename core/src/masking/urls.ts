import { unescape } from "node:querystring";

/** The second form is a password whose / ? or # was not escaped, and which no port could be taken for. */
const PASSWORD = /:\/\/[^\s"/:@?#[]*:(?:([^\s"/?#]+)|(?!\d*[/?#])([^\s"@]{1,256}))@/g;
const PARAMETER = /[?&;]([\w.-]+)=([^\s"'&;#]+)/g;
/** Slack's, on its own host or another. */
const WEBHOOK_PATH =
  /(?:hooks\.slack(?:-gov)?\.com\/\w+\/|\bservices\/(?=T[A-Z\d]+\/B[A-Z\d]+\/))(\w+\/\w+\/\w[\w/]*)/g;
/** A shorter path, such as /oauth/token, is no secret even in a URL that is. */
const SHORTEST_PATH = 14;
const TOKEN = /(?:^|\/)((?=[^/]*[A-Z\d])[^/]{8,})\/?$/;

/** What is secret in the URLs of any text: passwords, parameters with a secret name, and the paths of webhooks. */
export function secretsInUrls(text: string, isSecretName: (name: string) => boolean): string[] {
  const found = webhookPathsIn(text).flatMap(withToken);
  if (!text.includes("://")) return found;
  for (const [, escaped, unescaped = ""] of text.matchAll(PASSWORD)) found.push(escaped ?? unescaped);
  for (const [, name = "", value = ""] of text.matchAll(PARAMETER)) {
    if (isSecretName(name) && !/^(\d{1,5}|true|false)$/i.test(value)) found.push(value);
  }
  return found.flatMap((secret) => [secret, unescape(secret)]);
}

export function webhookPathsIn(text: string): string[] {
  return Array.from(text.matchAll(WEBHOOK_PATH), ([, path = ""]) => path);
}

/** Whoever knows the path of a secret URL knows all of it. A server's answer or log often shows just that. */
export function partsOfSecretUrl(secret: string): string[] {
  const path = /^https?:\/\/[^\s/?#]+\/([^\s?#]*)(?:[?#]\S*)?$|^\/?(T[A-Z\d]+\/B[A-Z\d]+\/\w+)$/i.exec(secret.trim());
  const found = path?.[1] ?? path?.[2] ?? "";
  return found.length >= SHORTEST_PATH ? withToken(found) : [];
}

function withToken(path: string): string[] {
  return [path, ...(TOKEN.exec(path)?.slice(1) ?? [])];
}
