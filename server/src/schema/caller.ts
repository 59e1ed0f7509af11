import { ROLES } from "@zonda/core/access";
import { type Caller, readCaller } from "@zonda/engine/access";
import { builder } from "./builder.ts";
import { described } from "./scalars.ts";

export const RoleEnum = builder.enumType("Role", {
  description: "What a token may do.",
  values: described(ROLES, {
    viewer: "Read and subscribe.",
    operator: "Also start, stop and repair runs, decide approvals, pause DAGs, and set pools and what holds no secret.",
    admin: "Everything.",
  }),
});

const CallerType = builder.objectRef<Caller>("Caller").implement({
  description: "The holder of a token.",
  fields: (t) => ({
    name: t.exposeString("name", { description: "As the audit log has it." }),
    role: t.expose("role", { type: RoleEnum, description: "What the token may do." }),
  }),
});

builder.queryField("caller", (t) =>
  t.field({
    type: CallerType,
    description: "Whose token this request has.",
    resolve: (_, __, { session }) => readCaller(session),
  }),
);
