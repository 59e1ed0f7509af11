import { shortText } from "../errors/failure.ts";
import { LIMITS } from "../limits.ts";
import { toJson } from "../values/codec.ts";
import { isPlainObject } from "../values/storable.ts";
import type { Masker } from "./masker.ts";
import { maskValue } from "./values.ts";

const LEFT_OUT = "…";

/** An operator's arguments as the JSON that is kept with its attempt: masked first, then formatted, then cut. */
export function renderedJson(fields: unknown, masker: Masker): string {
  let room: number = LIMITS.renderedChars;
  // No one field may take all the room, or a long script would hide the rest.
  const cutText = (text: string): string => {
    const kept = shortText(text, Math.max(0, Math.min(room, LIMITS.renderedChars / 4)));
    room -= kept.length + 3;
    return kept;
  };
  const whileRoom = <Item>(items: Item[], cutItem: (item: Item) => Item, rest: Item): Item[] => {
    const kept: Item[] = [];
    room -= 2;
    for (const item of items) {
      if (room <= 0) return [...kept, rest];
      kept.push(cutItem(item));
    }
    return kept;
  };
  const cut = (value: unknown): unknown => {
    if (typeof value === "string") return cutText(value);
    if (Array.isArray(value)) return whileRoom<unknown>(value, cut, LEFT_OUT);
    if (isPlainObject(value)) {
      const cutField = ([key, field]: [string, unknown]): [string, unknown] => [cutText(key), cut(field)];
      return Object.fromEntries(whileRoom(Object.entries(value), cutField, [LEFT_OUT, LEFT_OUT]));
    }
    room -= String(value).length + 1;
    return value;
  };
  return JSON.stringify(cut(toJson(maskValue(fields, masker, { byName: true }))));
}
