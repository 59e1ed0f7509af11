import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { findProgram } from "./servers.ts";

/** The paths of its two files. */
export interface Certificate {
  cert: string;
  key: string;
}

/** Makes certificates in a folder of its own, which a server that runs as another user can enter. */
export class Certificates implements Disposable {
  readonly #folder = mkdtempSync(join(tmpdir(), "zonda-tls-"));

  constructor() {
    chmodSync(this.#folder, 0o755);
  }

  /** Without an authority it signs itself. */
  make(name: string, host: "DNS:localhost" | "IP:127.0.0.1" = "DNS:localhost", authority?: Certificate): Certificate {
    const [cert, key] = [join(this.#folder, `${name}.crt`), join(this.#folder, `${name}.key`)];
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", cert, "-keyout", key];
    const subject = ["-subj", `/CN=${name}`, "-addext", `subjectAltName=${host}`];
    const signer = authority ? ["-CA", authority.cert, "-CAkey", authority.key] : [];
    execFileSync(findProgram("openssl", "openssl"), [...request, ...subject, ...signer], { stdio: "pipe" });
    return { cert, key };
  }

  [Symbol.dispose](): void {
    rmSync(this.#folder, { recursive: true });
  }
}

/** Resolves once a running PostgreSQL offers TLS to new connections. */
export async function enablePostgresTls(url: string, { cert, key }: Certificate): Promise<void> {
  const admin = new pg.Client(url);
  const show = async (name: string): Promise<string> =>
    String((await admin.query<Record<string, string>>(`show ${name}`)).rows[0]?.[name]);
  await admin.connect();
  try {
    const { uid, gid } = statSync(await show("data_directory"));
    chownSync(key, uid, gid);
    for (const setting of [`ssl_cert_file = '${cert}'`, `ssl_key_file = '${key}'`, "ssl = on"]) {
      await admin.query(`alter system set ${setting}`);
    }
    await admin.query("select pg_reload_conf()");
    while ((await show("ssl")) !== "on");
  } finally {
    await admin.end();
  }
}
