import { readMigrations } from "../src/migrations.ts";
import { findDrift, readSchema } from "./drift.ts";

const drift = await findDrift(await readMigrations(), await readSchema());
if (drift) {
  console.error(`prisma/schema.prisma has changes that no migration makes:\n\n${drift}`);
  console.error("Write one with `npm run db:migration -- <name>`.");
  process.exitCode = 1;
} else {
  console.log("The migrations match the schema.");
}
