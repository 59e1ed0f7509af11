import { readMigrations } from "../src/migrations.ts";
import { findIncompatibilities } from "./compatibility.ts";
import { findDrift, readSchema } from "./drift.ts";

const migrations = await readMigrations();
const drift = await findDrift(migrations, await readSchema());
if (drift) {
  console.error(`prisma/schema.prisma has changes that no migration makes:\n\n${drift}`);
  console.error("Write one with `npm run db:migration -- <name>`.");
}
const problems = await findIncompatibilities(migrations);
if (problems.length > 0) {
  console.error(`The previous release must keep working while these migrations run:\n\n${problems.join("\n")}\n`);
  console.error('See "Migrations" in CONTRIBUTING.md.');
}
if (drift || problems.length > 0) process.exitCode = 1;
else console.log("The migrations match the schema, and the previous release can work beside them.");
