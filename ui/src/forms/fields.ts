type FieldKind = "text" | "number" | "switch" | "choice" | "date" | "instant" | "json";

/** One property of an object's JSON Schema, as a control. */
export interface Field {
  name: string;
  title: string;
  description?: string;
  kind: FieldKind;
  required: boolean;
  nullable: boolean;
  /** Undefined if it has none. */
  default: unknown;
  choices: unknown[];
}

type Schema = Record<string, unknown>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** None if the schema does not name its properties. Such a value can be given only as JSON. */
export function fieldsOf(root: unknown): Field[] {
  const { properties, required } = resolved(root, root);
  if (!isRecord(properties)) return [];
  return Object.entries(properties).map(([name, given]) => {
    const outer = resolved(given, root);
    const forms = formsOf(outer, root);
    const present = forms.filter(({ type }) => type !== "null");
    const schema = present.length === 1 ? { ...outer, ...present[0] } : outer;
    const isRequired = listOf(required).includes(name);
    const nullable = present.length < forms.length;
    const listed = present.map((form) => ("const" in form ? [form.const] : listOf(form.enum)));
    let choices = listed.every((values) => values.length > 0) ? listed.flat() : [];
    // A checkbox can't say "not set".
    const isTwoWay = !nullable && (isRequired || typeof schema.default === "boolean");
    if (schema.type === "boolean" && choices.length === 0 && !isTwoWay) choices = [true, false];
    return {
      name,
      title: typeof schema.title === "string" ? schema.title : name,
      description: typeof schema.description === "string" ? schema.description : undefined,
      kind: choices.length > 0 ? "choice" : kindOf(schema),
      required: isRequired,
      nullable,
      default: schema.default,
      choices,
    };
  });
}

function kindOf({ "x-type": shown, type = shown, format }: Schema): FieldKind {
  if (type === "boolean") return "switch";
  if (type === "number" || type === "integer") return "number";
  if (type !== "string") return "json";
  if (format === "date-time") return "instant";
  return format === "date" ? "date" : "text";
}

/** The alternatives that a schema allows. */
function formsOf(schema: Schema, root: unknown): Schema[] {
  if (Array.isArray(schema.type)) return listOf(schema.type).map((type) => ({ ...schema, type }));
  const alternatives = listOf(schema.anyOf ?? schema.oneOf);
  return alternatives.length > 0 ? alternatives.map((each) => resolved(each, root)) : [schema];
}

function resolved(schema: unknown, root: unknown): Schema {
  if (!isRecord(schema)) return {};
  const name = typeof schema.$ref === "string" && /^#\/\$defs\/(.+)$/.exec(schema.$ref)?.[1];
  const target = name && isRecord(root) && isRecord(root.$defs) && root.$defs[name];
  return isRecord(target) ? { ...target, ...schema } : schema;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
