import { Refusal } from "@zonda/core/errors";

export function connectionId(text: string, name: string): string {
  if (!text.includes("://") && !text.startsWith("{")) return text;
  const advice = "Put the address in a Connection, with `zonda connections set` or ZONDA_CONN_<ID>.";
  throw new Refusal("INVALID", `${name} must be the id of a Connection. ${advice}`);
}

export function recipients(text: string, _name: string): string[] {
  return text.split(/[,;]/).flatMap((each) => each.trim() || []);
}
