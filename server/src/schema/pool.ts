import { deletePool, setPool } from "@zonda/engine/pools/commands";
import { readUsage } from "@zonda/engine/pools/usage";
import type { Pool } from "@zonda/prisma/database";
import { allOf, Listing } from "../reads/listing.ts";
import { batched } from "../reads/reader.ts";
import { given } from "./arguments.ts";
import { builder } from "./builder.ts";

const pools = new Listing<Pool>({ table: "Pool", order: [["name", "text"]] });

const readUsedSlots = batched<string, number>(async ({ prisma }, names) => {
  const used = new Map<string | null, number>();
  for (const { pool, slots } of await readUsage(prisma)) used.set(pool, (used.get(pool) ?? 0) + slots);
  return names.map((name) => used.get(name) ?? 0);
});

const PoolType = builder.prismaObject("Pool", {
  description: "A limit that tasks share, across all DAGs.",
  fields: (t) => ({
    name: t.exposeString("name", { description: "What a task's `pool` option calls it." }),
    description: t.exposeString("description", { nullable: true, description: "What it is for." }),
    slots: t.exposeInt("slots", { description: "How many it has." }),
    used: t.int({
      description:
        "The slots of the tasks that are queued or running in it. Above `slots` if it was just made smaller.",
      resolve: ({ name }, _, { reader }) => readUsedSlots(reader, name),
    }),
  }),
});

builder.queryField("pools", (t) =>
  t.connection(
    {
      type: PoolType,
      description: "Pools, by name.",
      resolve: (_, args, { reader }) => pools.page(reader, args, allOf()),
    },
    { name: "PoolConnection", description: "A page of pools." },
    { name: "PoolEdge" },
  ),
);

const nameArgument = builder.args((t) => ({ name: t.string({ required: true, description: "The pool's name." }) }));

builder.mutationFields((t) => ({
  setPool: t.field({
    type: PoolType,
    description: "Makes or changes a pool. What runs in it goes on, even if it then has fewer slots.",
    args: {
      ...nameArgument,
      slots: t.arg.int({ required: true, description: "With 0, nothing more starts in it." }),
      description: t.arg.string({ description: "What it is for. By default it stays as it is." }),
    },
    resolve: (_, args, { engine }) => setPool(engine, given(args)),
  }),
  deletePool: t.string({
    description: "Deletes a pool, and gives its name. One that a run is using is a CONFLICT.",
    args: nameArgument,
    async resolve(_, { name }, { engine }) {
      await deletePool(engine, name);
      return name;
    },
  }),
}));
