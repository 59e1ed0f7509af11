import { decode, toJson } from "@zonda/core/values";
import type { NamedValue } from "@zonda/engine/outputs";
import { builder } from "./builder.ts";

export const ValueType = builder.objectRef<NamedValue>("Value").implement({
  description: "A stored value: an output, an XCom or a run's params. Each secret in it is shown as ***.",
  fields: (t) => ({
    json: t.field({
      type: "JSON",
      nullable: true,
      description: "For showing. Dates and bigints become strings, Maps and Sets lists, and bytes base64.",
      resolve({ data }, _, { session }) {
        session.spend(data.length);
        return toJson(decode(data));
      },
    }),
    encoded: t.string({
      description: "With no type lost, for `decode` of zonda/client.",
      resolve({ data }, _, { session }) {
        session.spend(data.length);
        return data;
      },
    }),
    masked: t.exposeBoolean("masked", { description: "Whether any of it is hidden. Tasks are given all of it." }),
  }),
});

export const XComType = builder.objectRef<NamedValue>("XCom").implement({
  description: "A value that a task pushed beside its output.",
  fields: (t) => ({
    key: t.exposeString("name", { description: "The key that it was pushed under." }),
    value: t.field({ type: ValueType, description: "What was pushed.", resolve: (value) => value }),
  }),
});
