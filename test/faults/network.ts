import { execFile, execFileSync, spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { promisify } from "node:util";

/** A network namespace, with a host name of its own. */
export interface Host {
  address: string;
  /** Goes before a command to run it there, under the same process id. */
  prefix: string[];
  /** Drops packets until `meanwhile` is done, by rules such as `["INPUT", "-i", "eth0"]` in its own firewall. */
  drop(rules: string[][], meanwhile: () => Promise<unknown>): Promise<void>;
}

/** Hosts that are joined to each other and to the suite by a bridge, and have no route to anywhere else. */
export class Network implements AsyncDisposable {
  readonly #name: string;
  readonly #subnet: string;
  /** Commands of `ip`, the last to be run first. */
  readonly #undoing: string[][] = [];
  #hosts = 0;

  readonly #remove = (): void => {
    for (const command of this.#undoing.splice(0).toReversed()) spawnSync("ip", command);
  };

  constructor() {
    const number = claimBridge();
    this.#name = bridgeOf(number);
    this.#subnet = subnetOf(number);
    this.#undoing.push(["link", "delete", this.#name]);
    process.once("exit", this.#remove);
    ip("address", "add", `${this.address}/24`, "dev", this.#name);
    // A bridge with no address of its own takes one from a port, and changes it as ports are added.
    ip("link", "set", this.#name, "address", "02:00:00:00:00:01", "up");
  }

  /** The suite's own. */
  get address(): string {
    return `${this.#subnet}1`;
  }

  addHost(hostname: string): Host {
    const number = ++this.#hosts + 1;
    const [name, address] = [`${this.#name}-${number}`, `${this.#subnet}${number}`];
    ip("netns", "add", name);
    this.#undoing.push(["netns", "delete", name]);
    ip("link", "add", name, "type", "veth", "peer", "name", "eth0", "netns", name);
    // Sockets that linger would keep the namespace, and so its link.
    this.#undoing.push(["link", "delete", name]);
    ip("link", "set", name, "master", this.#name, "up");
    ip("-netns", name, "address", "add", `${address}/24`, "dev", "eth0");
    for (const link of ["lo", "eth0"]) ip("-netns", name, "link", "set", link, "up");

    const inside = ["netns", "exec", name];
    // One at a time, or two faults could both try to delete the first of two equal rules.
    let changing: Promise<unknown> = Promise.resolve();
    const change = (flag: string, rules: string[][]): Promise<unknown> => {
      for (const rule of rules) {
        const args = [...inside, "iptables", "--wait", flag, ...rule, "-j", "DROP"];
        changing = changing.then(() => promisify(execFile)("ip", args));
      }
      return changing;
    };
    return {
      address,
      prefix: ["ip", ...inside, "unshare", "--uts", "sh", "-c", 'hostname "$0" && exec "$@"', hostname],
      async drop(rules, meanwhile) {
        await change("--append", rules);
        await meanwhile();
        await change("--delete", rules);
      },
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    process.off("exit", this.#remove);
    this.#remove();
  }
}

const bridgeOf = (number: number): string => `zonda${number}`;
/** RFC 2544 sets these addresses aside for tests. */
const subnetOf = (number: number): string => `198.18.${number}.`;

/** Only one trial can make a bridge of a given name, so its number also decides a subnet that no other has. */
function claimBridge(): number {
  const used = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  for (let number = 0; number < 256; number++) {
    if (used.some(({ address }) => address.startsWith(subnetOf(number)))) continue;
    try {
      ip("link", "add", bridgeOf(number), "type", "bridge");
      return number;
    } catch (error) {
      if (!String(error).includes("File exists")) throw error;
    }
  }
  throw new Error("Every subnet for a trial is taken.");
}

function ip(...args: string[]): void {
  execFileSync("ip", args, { stdio: "pipe", env: { ...process.env, LC_ALL: "C" } });
}
