export { checksum, type Migration, readMigrations, readReleases } from "./migrating/files.ts";
export { appliedMigrations, apply, beginMigrating, readHistory, UnusableDatabaseError } from "./migrating/history.ts";
export { migrate } from "./migrating/migrate.ts";
