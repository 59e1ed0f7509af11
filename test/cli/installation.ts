import { type Client, createClient } from "zonda/client";
import { Project, type Zonda } from "../support/cli.ts";

export const ADMIN_TOKEN = "the-first-admin-token-0123456789abcdef";
const READY = /^.*"Zonda is ready\.".*\n/m;

export interface Role {
  zonda: Zonda;
  url: string;
}

/** Servers and workers on one database, in a folder that has no DAGs, and a checkout to deploy from. */
export class Installation implements AsyncDisposable {
  readonly machine: Project;
  readonly checkout: Project;
  readonly #clients: Client[] = [];

  private constructor(machine: Project, checkout: Project) {
    this.machine = machine;
    this.checkout = checkout;
  }

  static async create(settings: NodeJS.ProcessEnv): Promise<Installation> {
    const env = { ZONDA_SECRET_KEY: "k".repeat(32), ZONDA_ADMIN_TOKEN: ADMIN_TOKEN, ...settings };
    return new Installation(await Project.create({}, env), await Project.create({}, { ZONDA_TOKEN: ADMIN_TOKEN }));
  }

  /** The checkout's commands go to the one that was ready last. */
  async server(...args: string[]): Promise<Role> {
    const server = await this.#start("server", "--port", "0", ...args);
    this.checkout.env.ZONDA_URL = server.url;
    return server;
  }

  worker(...args: string[]): Promise<Role> {
    return this.#start("worker", ...args);
  }

  connect({ url }: Role, token = ADMIN_TOKEN): Client {
    const client = createClient({ url, token });
    this.#clients.push(client);
    return client;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const client of this.#clients) await client.close();
    await Promise.all([this.machine[Symbol.asyncDispose](), this.checkout[Symbol.asyncDispose]()]);
  }

  async #start(...args: string[]): Promise<Role> {
    const zonda = this.machine.start(...args);
    await zonda.prints(READY);
    const { url } = JSON.parse(READY.exec(zonda.output)?.[0] ?? "") as { url: string };
    return { zonda, url };
  }
}
