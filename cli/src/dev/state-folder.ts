import { randomBytes } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { Refusal } from "@zonda/core/refusal";
import { tryLock } from "fs-native-extensions";

/** `.zonda/` in the current folder, held by one `zonda dev` at a time. */
export class StateFolder implements Disposable {
  readonly path = resolve(".zonda");
  readonly token: string;
  readonly #lock: number;

  constructor() {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    // The lock belongs to the open file, so the operating system frees it however the process ends.
    this.#lock = openSync(this.#file("dev.lock"), "a");
    if (!tryLock(this.#lock)) {
      closeSync(this.#lock);
      throw new Refusal(
        "CONFLICT",
        "Another `zonda dev` is already running in this folder. Stop it, or start this one somewhere else.",
      );
    }
    // One that was killed has left its address behind.
    this.#withdraw();
    this.#write(".gitignore", "*\n");
    this.token = this.#read("token") ?? this.#makeRandom("token");
  }

  /** The one that was made here, for want of a ZONDA_SECRET_KEY. */
  get secretKey(): string | undefined {
    return this.#read("secret-key");
  }

  makeSecretKey(): string {
    return this.#makeRandom("secret-key");
  }

  /** Lets the other commands, the client and the editor find this server, and the files that it speaks of. */
  publish(url: string, dagFolder: string): void {
    this.#write("dag-folder", relative(".", dagFolder) || ".");
    this.#write("dev.json", `${JSON.stringify({ url, token: this.token })}\n`);
  }

  [Symbol.dispose](): void {
    this.#withdraw();
    closeSync(this.#lock);
  }

  #withdraw(): void {
    rmSync(this.#file("dev.json"), { force: true });
  }

  #read(name: string): string | undefined {
    return (existsSync(this.#file(name)) && readFileSync(this.#file(name), "utf8").trim()) || undefined;
  }

  #makeRandom(name: string): string {
    const text = randomBytes(32).toString("base64url");
    this.#write(name, text);
    return text;
  }

  /** A reader sees all of it or none. */
  #write(name: string, text: string): void {
    const aside = this.#file(`${name}.new`);
    writeFileSync(aside, text, { mode: 0o600, flush: true });
    renameSync(aside, this.#file(name));
  }

  #file(name: string): string {
    return join(this.path, name);
  }
}
