export async function generatePrismaClient(): Promise<void> {}
export async function buildDatabaseTemplate(): Promise<string> {
  return "dist/x";
}
