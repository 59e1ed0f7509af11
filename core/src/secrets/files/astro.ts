import { type Entry, faultAt, jsonObject, textOf } from "./entry.ts";

// Astro's airflow_settings.yaml has lists of `connections`, `variables` and `pools` under the one key `airflow`.

const SECTIONS = ["connections", "variables", "pools"];
const BLANK = new Set(['""', "null"]);

const LAYOUTS = {
  Variable: { section: "variables", name: "variable_name", fields: { variable_value: "value" } },
  Connection: {
    section: "connections",
    name: "conn_id",
    fields: {
      conn_type: "conn_type",
      conn_host: "host",
      conn_schema: "schema",
      conn_login: "login",
      conn_password: "password",
      conn_port: "port",
      conn_uri: "uri",
      conn_extra: "extra",
    },
  },
  Pool: { section: "pools", name: "pool_name", fields: { pool_slot: "slots", pool_description: "description" } },
} satisfies Record<string, Layout>;

interface Layout {
  section: string;
  /** The field that names an item. */
  name: string;
  /** From Astro's name for each other field to Airflow's. */
  fields: Record<string, string>;
}

/** The entries of one kind, as Airflow would have exported them. Nothing if the file is not Astro's. */
export function astroEntries(kind: keyof typeof LAYOUTS, entries: Entry[]): Entry[] | undefined {
  const root = entries.find(({ name }) => name === "airflow");
  const sections = root?.inner() ?? [];
  if (!sections.some(({ name }) => SECTIONS.includes(name.toLowerCase()))) return undefined;
  const stray = entries.find((entry) => entry !== root) ?? sections.find(({ name }) => !SECTIONS.includes(name));
  if (stray) throw faultAt(stray.line, `Astro's settings have only ${SECTIONS.join(", ")}, all under "airflow".`);
  const layout: Layout = LAYOUTS[kind];
  return sections
    .filter(({ name, json }) => name === layout.section && !BLANK.has(json))
    .flatMap((section) => {
      if (!section.json.startsWith("[")) throw faultAt(section.line, `Astro's ${section.name} should be a list.`);
      return section.inner().flatMap((item) => entryOf(item, layout));
    });
}

function entryOf(item: Entry, layout: Layout): Entry[] {
  if (BLANK.has(item.json)) return [];
  const known = [layout.name, ...Object.keys(layout.fields)];
  const all = item.inner();
  const odd = item.json.startsWith("{")
    ? all.find(({ name }, index) => !known.includes(name) || all.findIndex((each) => each.name === name) < index)
    : item;
  if (odd) throw faultAt(odd.line, `each of Astro's ${layout.section} can only have ${known.join(", ")}, once each.`);
  // Astro writes the port 0 for none.
  const given = all.filter(({ name, json }) => !BLANK.has(json) && !(name === "conn_port" && json === "0"));
  const id = given.find(({ name }) => name === layout.name);
  const fields = given.filter((field) => field !== id);
  // Astro's template has blank items, one with an example of an extra. Nor does Astro set what has only a name.
  if (fields.every(({ name }) => !id && name === "conn_extra")) return [];
  if (!id || /^[[{]/.test(id.json)) throw faultAt(item.line, `it needs a ${layout.name}.`);
  const json = jsonObject(fields.map((field) => [layout.fields[field.name] ?? "", field.json]));
  return [{ ...item, name: textOf(id.json), json }];
}
