import type { Duration } from "@zonda/core/duration";
import type { Api, CallOptions } from "./api.ts";
import { refuseUnknown } from "./arguments.ts";
import { allNodes, PAGE_INFO } from "./pages.ts";

export type Role = "viewer" | "operator" | "admin";

export interface Token {
  name: string;
  role: Role;
  createdAt: Date;
  createdBy: string;
  expiresAt: Date | null;
}

export interface TokenOptions extends CallOptions {
  role: Role;
  /** By default it never expires. */
  expiresIn?: Duration;
}

const TOKEN = { name: true, role: true, createdAt: true, createdBy: true, expiresAt: true } as const;

/** For admins. */
export class Tokens {
  readonly #api: Api;

  constructor(api: Api) {
    this.#api = api;
  }

  /** Expired ones too. */
  async list(options?: CallOptions): Promise<Token[]> {
    const tokens = await allNodes(
      async (__args) =>
        (await this.#api.query({ tokens: { __args, nodes: TOKEN, pageInfo: PAGE_INFO } }, options)).tokens,
    );
    return tokens.map(withDates);
  }

  /** The `secret` is given only this once. */
  async create(name: string, { signal, ...options }: TokenOptions): Promise<Token & { secret: string }> {
    refuseUnknown("tokens.create", options, ["role", "expiresIn", "signal"]);
    const __args = { name, ...options };
    const { createToken } = await this.#api.mutate({ createToken: { __args, token: TOKEN, secret: true } }, { signal });
    return { ...withDates(createToken.token), secret: createToken.secret };
  }

  /** Once it resolves, no server accepts the token. */
  async revoke(name: string, options?: CallOptions): Promise<void> {
    await this.#api.mutate({ revokeToken: { __args: { name } } }, options);
  }
}

function withDates(
  token: Omit<Token, "createdAt" | "expiresAt"> & { createdAt: string; expiresAt: string | null },
): Token {
  return {
    ...token,
    createdAt: new Date(token.createdAt),
    expiresAt: token.expiresAt ? new Date(token.expiresAt) : null,
  };
}
