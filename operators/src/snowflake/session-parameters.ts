import type { SnowflakeExtras } from "./extras.ts";

/** Values are bound and read on the strength of these. The last has the server stop the statements of a worker that has died. */
const FIXED: Record<string, string | boolean> = {
  TIMEZONE: "UTC",
  AUTOCOMMIT: true,
  TIME_OUTPUT_FORMAT: "HH24:MI:SS.FF9",
  BINARY_INPUT_FORMAT: "HEX",
  BINARY_OUTPUT_FORMAT: "HEX",
  ABORT_DETACHED_QUERY: true,
};

/** The session's first statement, which also sets the extra `session_parameters`. */
export function setupOf(extras: SnowflakeExtras): string {
  const own = Object.entries(extras.fields("session_parameters")).map(([given, value]): [string, unknown] => {
    const name = given.toUpperCase();
    const refusal = (reason: string): Error => extras.refusal(`has the extra "session_parameters.${given}", ${reason}`);
    if (!/^\w+$/.test(name) || !isScalar(value)) throw refusal("which is not a name with one value.");
    const fixed = FIXED[name];
    if (fixed !== undefined && String(fixed).toUpperCase() !== String(value).toUpperCase()) {
      throw refusal(
        `which Zonda keeps at ${literal(fixed)} so that values are exact and work can be stopped. Remove it.`,
      );
    }
    return [name, value];
  });
  const all = Object.entries({ ...Object.fromEntries(own), ...FIXED });
  return `ALTER SESSION SET ${all.map(([name, value]) => `${name} = ${literal(value)}`).join(", ")}`;
}

function isScalar(value: unknown): value is string | number | boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}

/** ALTER SESSION takes no bound values. */
function literal(value: unknown): string {
  return typeof value === "string" ? `'${value.replace(/['\\]/g, "$&$&")}'` : String(value).toUpperCase();
}
