import { eventName } from "@zonda/core/dags";
import { invalid, prefixRefusals, suggestion } from "@zonda/core/errors";
import { checkedLabels } from "@zonda/core/runs";
import { isPlainObject, type JsonSchema } from "@zonda/core/values";
import {
  DELIVERY_PATH,
  type PickSpec,
  type RuleSpec,
  type Scalar,
  SIGNATURE_SCHEMES,
  WEBHOOK_NAME,
  type WebhookSpec,
} from "@zonda/core/webhooks";
import { listOf, oneOf, options, plainObject, type Reader, required, shortString, wrong } from "./readers.ts";

const path: Reader<string> = (value, name) => {
  const text = typeof value === "string" && value.startsWith("headers.") ? value.toLowerCase() : value;
  if (typeof text === "string" && DELIVERY_PATH.test(text)) return text;
  const hint = " A header that carries a token can't be read.";
  const expected = 'a path such as "body", "body.data.id" or "headers.x-kind"';
  throw wrong(
    name,
    expected,
    value,
    typeof text === "string" && /^headers\..*(authorization|cookie)$/.test(text) ? hint : "",
  );
};

const scalar: Reader<Scalar> = (value, name) => {
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw wrong(name, "a string, a number, true or false", value);
};

const pick: Reader<PickSpec> = (value, name) =>
  isPlainObject(value)
    ? { value: required(options({ value: scalar })(value, name).value, `${name}.value`) }
    : path(value, name);

function entriesOf(value: unknown, name: string): [string, unknown][] {
  return Object.entries(plainObject(value, name)).filter(([, given]) => given !== undefined);
}

const picks: Reader<[string, PickSpec][]> = (value, name) =>
  entriesOf(value, name).map(([field, given]) => [field, pick(given, `${name}.${field}`)]);

const fields: Reader<string | [string, PickSpec][]> = (value, name) =>
  isPlainObject(value) ? picks(value, name) : path(value, name);

const labels: Reader<[string, PickSpec][]> = (value, name) => {
  const read = picks(value, name);
  prefixRefusals(`${name} is wrong. `, () => checkedLabels(Object.fromEntries(read.map(([label]) => [label, ""]))));
  return read;
};

// An undefined here is refused, since leaving the condition out would let every delivery match.
const when: Reader<RuleSpec["when"]> = (value, name) =>
  Object.entries(plainObject(value, name)).map(([place, wanted]) => [
    path(place, `each key of ${name}`),
    [wanted].flat().map((each) => scalar(each, `${name}[${JSON.stringify(place)}]`)),
  ]);

const plainEventName: Reader<string> = (value, name) => prefixRefusals(`${name} is wrong. `, () => eventName(value));

const event: Reader<string | { prefix: string; from: string }> = (value, name) => {
  if (!isPlainObject(value)) return plainEventName(value, name);
  const { prefix, from } = options({ prefix: plainEventName, from: path })(value, name);
  return { prefix: required(prefix, `${name}.prefix`), from: required(from, `${name}.from`) };
};

const rule: Reader<RuleSpec> = (value, name) => {
  if (plainObject(value, name)["event"] !== undefined) {
    const given = options({ when, event, key: pick, data: fields })(value, name);
    const { key, data = "body" } = given;
    return { when: given.when ?? [], type: "event", name: required(given.event, `${name}.event`), key, data };
  }
  const given = options({ when, params: fields, labels, event })(value, name);
  if (!given.params) throw invalid(`${name} needs \`params\` to start a run, or \`event\` to send an event.`);
  return { when: given.when ?? [], type: "run", params: given.params, labels: given.labels };
};

const signature: Reader<WebhookSpec["signature"]> = (value, name) => {
  const { scheme, connection } = options({ scheme: oneOf(SIGNATURE_SCHEMES), connection: shortString })(value, name);
  return { scheme: required(scheme, `${name}.scheme`), connection: required(connection, `${name}.connection`) };
};

export const webhooks: Reader<WebhookSpec[]> = (value, option) =>
  entriesOf(value, option).map(([name, given]) => {
    if (!WEBHOOK_NAME.test(name)) throw wrong("a webhook's name", 'up to 50 letters, digits, "_" and "-"', name);
    const read = options({ signature, id: path, rules: listOf(rule) })(given, `${option}.${name}`);
    return { name, rules: [{ when: [], type: "run", params: "body" }], ...read };
  });

/** A rule that no delivery could satisfy is an error at load, and not at each delivery. */
export function refuseWrongParams({ name, rules }: WebhookSpec, schema: JsonSchema | undefined): void {
  if (!isPlainObject(schema?.["properties"])) return;
  const known = Object.keys(schema["properties"]);
  const needed: unknown[] = Array.isArray(schema["required"]) ? schema["required"] : [];
  for (const [index, each] of rules.entries()) {
    if (each.type !== "run" || typeof each.params === "string") continue;
    const [place, given] = [`webhooks.${name}.rules[${index}].params`, each.params.map(([param]) => param)];
    const unknown = schema["additionalProperties"] ? undefined : given.find((param) => !known.includes(param));
    if (unknown !== undefined) throw invalid(`${place}.${unknown} is not a param.${suggestion(unknown, known)}`);
    const missing = known.find((param) => needed.includes(param) && !given.includes(param));
    if (missing !== undefined) throw invalid(`${place}.${missing} is required.`);
  }
}
