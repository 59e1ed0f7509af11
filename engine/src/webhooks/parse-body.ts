import type { IncomingHttpHeaders } from "node:http";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { parseExactJson } from "@zonda/core/values";
import type { Delivery } from "@zonda/core/webhooks";

const FORM_TYPE = /^(application\/x-www-form-urlencoded|multipart\/form-data)\b/i;

/** `jsonField` is the field of a form in which this sender puts its JSON. */
export async function parseDelivery(
  headers: IncomingHttpHeaders,
  bytes: Uint8Array,
  jsonField?: string,
): Promise<Delivery> {
  const text = textOf(bytes);
  const type = headers["content-type"] ?? "";
  if (text === "") return { headers, body: undefined, isForm: false };
  // No form begins so. `curl -d` calls JSON a form, and so could whoever replays it, since the type is not signed.
  if (!FORM_TYPE.test(type) || /^\s*[{["]/.test(text)) return { headers, body: jsonOf(text), isForm: false };
  const fields = await fieldsOf(text, type);
  const json = jsonField === undefined ? undefined : fields[jsonField];
  return typeof json === "string"
    ? { headers, body: jsonOf(json), isForm: false }
    : { headers, body: fields, isForm: true };
}

function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw invalid("The body is not text in UTF-8.");
  }
}

function jsonOf(text: string): unknown {
  const value = parseExactJson(text);
  if (value === undefined) throw invalid("The body is not valid JSON. Send JSON, or a form with its Content-Type.");
  return value;
}

/** A name that comes more than once has a list. */
async function fieldsOf(text: string, type: string): Promise<Record<string, string | string[]>> {
  const form = await new Response(text, { headers: { "content-type": type } }).formData().catch(() => {
    throw invalid("The body is not the form that its Content-Type says.");
  });
  const fields = new Map<string, string | string[]>();
  let count = 0;
  for (const [name, value] of form) {
    if (typeof value !== "string") throw invalid("A form can't hold a file. Send its path or URL instead.");
    if (++count > LIMITS.formFields) throw invalid(`The form is over the limit of ${LIMITS.formFields} fields.`);
    const earlier = fields.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else fields.set(name, earlier === undefined ? value : [earlier, value]);
  }
  return Object.fromEntries(fields);
}
