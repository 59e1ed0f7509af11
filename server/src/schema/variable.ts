import { MASK } from "@zonda/core/masking/masker";
import { hasRole } from "@zonda/core/access/roles";
import { writeVariablesFile } from "@zonda/core/secrets/files/write";
import { CHOOSERS, type Secrecy } from "@zonda/core/secrets/secrecy";
import { nextVariable } from "@zonda/core/secrets/variable";
import { deleteVariable, importVariables, setVariable } from "@zonda/engine/secrets/commands";
import { variables } from "@zonda/engine/secrets/store";
import type { Caller } from "../access.ts";
import { type Shown, ShownRows } from "../reads/secrets.ts";
import { given } from "./arguments.ts";
import { builder, FOR_ADMINS } from "./builder.ts";
import { described } from "./scalars.ts";
import { guardFor, ImportedType, importArguments, searchArgument } from "./secrets.ts";

type Fields = Secrecy & { plainValue?: string; description?: string };

const rows = new ShownRows(
  variables,
  ({ value, secret, chosenBy, description }): Fields => ({
    plainValue: secret ? undefined : value,
    secret,
    chosenBy,
    description,
  }),
);

/** A viewer reads none, since a secret that nobody has declared may be in any. */
function valueFor(caller: Caller, { plainValue }: Fields): string | undefined {
  return hasRole(caller, "operator") ? plainValue : undefined;
}

const ChooserEnum = builder.enumType("SecrecyChooser", {
  description: "What chose whether a Variable is secret.",
  values: described(CHOOSERS, {
    declaration: "Someone said so.",
    key: "The words of its key.",
    value: "A password or the like in its value.",
  }),
});

const ABOUT = {
  secret: { description: "Whether logs mask it, and only an admin may change or reveal it." },
  chosenBy: { type: ChooserEnum, description: "What chose `secret`." },
};

const SecrecyType = builder.objectRef<Secrecy>("Secrecy").implement({
  description: "Whether a Variable is secret, and why.",
  fields: (t) => ({ secret: t.exposeBoolean("secret", ABOUT.secret), chosenBy: t.expose("chosenBy", ABOUT.chosenBy) }),
});

const VariableType = builder.objectRef<Shown<Fields>>("Variable").implement({
  description:
    "A stored text that tasks read by its key. One in a worker's environment comes first, and is not listed.",
  fields: (t) => ({
    key: t.exposeString("id", { description: "What tasks call it." }),
    value: t.string({
      description: "It is *** if the Variable is secret, and always for a viewer.",
      resolve: (row, _, { caller }) => valueFor(caller, row) ?? MASK,
    }),
    masked: t.boolean({
      description: "Whether `value` is *** in place of the value.",
      resolve: (row, _, { caller }) => valueFor(caller, row) === undefined,
    }),
    secret: t.exposeBoolean("secret", ABOUT.secret),
    chosenBy: t.expose("chosenBy", ABOUT.chosenBy),
    description: t.exposeString("description", { nullable: true, description: "What it is for." }),
    updatedAt: t.expose("updatedAt", { type: "DateTime", description: "When it was last set." }),
  }),
});

const IF_PLAIN = "If it is new and holds no secret, declare it plain.";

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
  variableSecrecy: t.field({
    type: SecrecyType,
    description: "What `setVariable` would choose if it were given no `secret`. For operators.",
    authScopes: { role: "operator" },
    args: { ...keyArgument, value: t.arg.string({ required: true, description: "The value that would be set." }) },
    async resolve(_, { key, value }, { engine, reader }) {
      const stored = await variables.read(engine, key);
      reader.spend(value.length + (stored?.value.length ?? 0));
      return nextVariable(key, { value }, stored);
    },
  }),
}));

builder.mutationFields((t) => ({
  setVariable: t.field({
    type: VariableType,
    description: "Makes or changes a Variable. One that is secret, before or after, is for admins.",
    args: {
      ...keyArgument,
      value: t.arg.string({
        description:
          "It replaces the whole value, and is refused if it has *** for a secret. By default the value stays.",
      }),
      secret: t.arg.boolean({
        description:
          "By default a secret stays one, and the key and the value choose for any other: see `variableSecrecy`.",
      }),
      description: t.arg.string({ description: "What it is for. By default it stays as it is." }),
    },
    async resolve(_, { key, ...variable }, { engine, caller, reader }) {
      await setVariable(engine, key, given(variable), guardFor(caller, IF_PLAIN));
      return rows.one(reader, key);
    },
  }),
  revealVariable: t.string({
    description: "Gives a Variable's value, even if it is secret. For admins, and a mutation so that it is audited.",
    authScopes: FOR_ADMINS,
    args: keyArgument,
    async resolve(_, { key }, { engine, reader }) {
      const stored = await variables.read(engine, key);
      if (!stored) throw variables.missing(key);
      reader.spend(stored.value.length);
      return stored.value;
    },
  }),
  deleteVariable: t.string({
    description: "Deletes a Variable, and gives its key. A secret one is for admins.",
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
