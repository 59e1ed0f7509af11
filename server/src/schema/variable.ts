import { writeVariablesFile } from "@zonda/core/secrets/files/write";
import { shownValue, type VariableDefinition } from "@zonda/core/secrets/variable";
import { deleteVariable, importVariables, setVariable } from "@zonda/engine/secrets/commands";
import { variables } from "@zonda/engine/secrets/store";
import { type Shown, ShownRows } from "../reads/secrets.ts";
import { given } from "./arguments.ts";
import { builder, FOR_ADMINS } from "./builder.ts";
import { guardFor, ImportedType, importArguments, searchArgument } from "./secrets.ts";

const rows = new ShownRows(variables, (stored, key) => {
  const shown = shownValue(key, stored);
  return { value: shown, masked: shown !== stored.value, description: stored.description };
});

const VariableType = builder.objectRef<Shown<VariableDefinition & { masked: boolean }>>("Variable").implement({
  description:
    "A stored text that tasks read by its key. One in a worker's environment comes first, and is not listed.",
  fields: (t) => ({
    key: t.exposeString("id", { description: "What tasks call it." }),
    value: t.exposeString("value", {
      description: "It is *** if the key looks secret, and so is each secret-looking field if it is JSON.",
    }),
    masked: t.exposeBoolean("masked", { description: "Whether any of `value` is hidden." }),
    description: t.exposeString("description", { nullable: true, description: "What it is for." }),
    updatedAt: t.expose("updatedAt", { type: "DateTime", description: "When it was last set." }),
  }),
});

const keyArgument = builder.args((t) => ({ key: t.string({ required: true, description: "The Variable's key." }) }));

builder.queryFields((t) => ({
  variable: t.field({
    type: VariableType,
    description: "One Variable.",
    args: keyArgument,
    resolve: (_, { key }, { reader }) => rows.one(reader, key),
  }),
  variables: t.connection(
    {
      type: VariableType,
      description: "Variables, by key.",
      args: searchArgument,
      resolve: (_, args, { reader }) => rows.page(reader, args),
    },
    { name: "VariableConnection", description: "A page of Variables." },
    { name: "VariableEdge" },
  ),
}));

builder.mutationFields((t) => ({
  setVariable: t.field({
    type: VariableType,
    description: "Makes or changes a Variable. One that holds a secret, before or after, is for admins.",
    args: {
      ...keyArgument,
      value: t.arg.string({ required: true, description: "Where it has the *** that was read, the secret stays." }),
      description: t.arg.string({ description: "What it is for. By default it stays as it is." }),
    },
    async resolve(_, { key, ...variable }, { engine, caller, reader }) {
      await setVariable(engine, key, given(variable), guardFor(caller));
      return rows.one(reader, key);
    },
  }),
  deleteVariable: t.string({
    description: "Deletes a Variable, and gives its key. One that holds a secret is for admins.",
    args: keyArgument,
    async resolve(_, { key }, { engine, caller }) {
      await deleteVariable(engine, key, guardFor(caller));
      return key;
    },
  }),
  importVariables: t.field({
    type: ImportedType,
    description: "Stores all the Variables in a JSON or YAML file, or none. Secrets are for admins.",
    args: importArguments,
    resolve: (_, args, { engine, caller }) => importVariables(engine, given(args), guardFor(caller)),
  }),
  exportVariables: t.string({
    description: "A JSON file of all Variables, secrets included. For admins, and a mutation so that it is audited.",
    authScopes: FOR_ADMINS,
    resolve: async (_, __, { engine }) => writeVariablesFile(await variables.readMany(engine, "all")),
  }),
}));
