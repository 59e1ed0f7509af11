import { hasRole } from "@zonda/core/access/roles";
import type { Guard, Imported } from "@zonda/engine/secrets/commands";
import { rotateKey } from "@zonda/engine/secrets/rotate";
import type { Caller } from "../access.ts";
import { apiError } from "../errors.ts";
import { builder, FOR_ADMINS } from "./builder.ts";

/** Nothing for an admin. */
export function guardFor(caller: Caller, advice?: string): Guard | undefined {
  if (hasRole(caller, "admin")) return undefined;
  return (name) => {
    const deed = `set or delete a secret, or change where it is sent, as this would for "${name}"`;
    throw apiError(
      "FORBIDDEN",
      `The token of "${caller.name}" has the role ${caller.role}. Only an admin may ${deed}.${advice ? ` ${advice}` : ""}`,
    );
  };
}

export const searchArgument = builder.args((t) => ({
  search: t.string({ description: "Only those whose name holds this text, in any case." }),
}));

export const importArguments = builder.args((t) => ({
  text: t.string({
    required: true,
    description: "The content of a file that Zonda or Airflow exported, or of Astro's settings.",
  }),
  overwrite: t.boolean({ description: "Without it, an import that would change what is stored is a CONFLICT." }),
}));

export const ImportedType = builder.objectRef<Imported>("Imported").implement({
  description: "The names in an import, by what became of them.",
  fields: (t) => ({
    added: t.exposeStringList("added", { description: "Those that are new." }),
    replaced: t.exposeStringList("replaced", { description: "Those that were stored with other content." }),
    unchanged: t.exposeStringList("unchanged", { description: "Those that were stored just so." }),
    secret: t.exposeStringList("secret", { description: "Those of all three that are secret, or hold a secret." }),
  }),
});

builder.mutationField("rotateSecretKey", (t) =>
  t.int({
    description:
      "Encrypts everything again under this server's ZONDA_SECRET_KEY, and gives the count of rows. For admins.",
    authScopes: FOR_ADMINS,
    resolve: (_, __, { engine }) => rotateKey(engine),
  }),
);
