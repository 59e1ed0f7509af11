import { afterAll, expect, test } from "vitest";
import { Installation } from "../cli/installation.ts";
import { queryOnce, startPostgres } from "../support/servers.ts";
import { startStandby } from "../support/standby.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

test("a loop of the built server that has failed does not go on failing once the cause is gone", async () => {
  const url = await postgres.createDatabase();
  await using installation = await Installation.create({ ZONDA_DATABASE_URL: url, ZONDA_LEASE: "2s" });
  const { zonda } = await installation.server();
  await queryOnce(url, `ALTER TABLE "Backfill" RENAME TO "Away"`);
  await zonda.prints(String.raw`\"backfiller\" keeps failing`);
  await queryOnce(url, `ALTER TABLE "Away" RENAME TO "Backfill"`);
  await zonda.prints(String.raw`\"backfiller\" works again`);
  await zonda.stop();
  expect(zonda.log.filter(({ loop }) => loop === "backfiller")).toHaveLength(1);
});

test("a primary that is down beside its standby is not called read-only", async () => {
  const url = await postgres.createDatabase();
  await using standby = await startStandby(postgres);
  const [first, second] = [url, standby.url].map((each) => new URL(each).host);
  await using installation = await Installation.create({
    ZONDA_DATABASE_URL: url.replace(first, `${first},${second}`),
  });
  const server = await installation.server();
  const summary = "A host of the database can't be reached, and no other takes writes. Runs go on once that is mended.";
  const probe = (name: string) => fetch(`${server.url}/health/${name}`);

  await postgres.restart(async () => {
    await server.zonda.prints(summary);
    expect(await (await probe("ready")).text()).toContain(summary);
    expect((await probe("serving")).status).toBe(200);
    const { msg } = server.zonda.log.find(({ event }) => event === "problemBegan");
    expect(msg).toContain(`${second}: The database is read-only`);
    expect(msg.split(`${first}: `)).toHaveLength(2);
  });
  await expect.poll(async () => (await probe("ready")).status).toBe(200);
});
