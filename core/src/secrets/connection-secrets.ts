import { MASK } from "../masking/masker.ts";
import { secretsIn } from "../masking/sensitive.ts";
import type { Connection } from "./connection.ts";
import { isSecretField } from "./secret-fields.ts";

type Nullable<Name extends string> = Partial<Record<Name, string | null>>;

/** A parameter of a URL, or a field of an ODBC string, such as `;Password=…`. */
const SETTING = /(?:^|[;?&])([\w .-]{1,100})=(\{[^}]{0,256}\}|[^;&]+)/g;

/** What logs mask of it. */
export function secretsOfConnection({ login = "", password, host, schema, extra, uri }: Connection): string[] {
  const secrets = [...secretsIn({ password, extra }, isSecretField), ...[host, schema].flatMap(secretsInPlace)];
  if (password !== undefined) secrets.push(password, `${login}:${password}`);
  // Without its scheme, which begins too many harmless URLs.
  return secrets.length > 0 ? [...secrets, uri.slice(uri.indexOf("://") + "://".length)] : [];
}

export function holdsSecret({
  password,
  extra,
  host,
  schema,
}: Nullable<"password" | "extra" | "host" | "schema">): boolean {
  const secrets = [...secretsIn(extra, isSecretField), ...[host, schema].flatMap(secretsInPlace)];
  return Boolean(password) || secrets.length > 0;
}

/** A host or a schema as it is read: if it holds a secret, only what comes before its settings. */
export function shownPlace(text: string): string {
  if (secretsInPlace(text).length === 0) return text;
  const start = /^[^?;]*[?;]/.exec(text)?.[0] ?? "";
  return secretsInPlace(start).length === 0 ? start + MASK : MASK;
}

/** A host may be a whole URL or an ODBC string. */
function secretsInPlace(text?: string | null): string[] {
  const settings = Array.from(text?.matchAll(SETTING) ?? [], ([, name = "", value = ""]) => ({ name, value }));
  const telling = settings.filter(({ name, value }) => isSecretField(name) && !/^\d{1,5}$/.test(value));
  return secretsIn([text, { secret: telling.map(({ value }) => value) }], isSecretField);
}
