/** A project's `zonda dev`, by the folder that it runs in, or a server that was added by its URL. */
export type ServerId = { kind: "dev"; project: string } | { kind: "url"; url: string };

export function keyOf(id: ServerId): string {
  return id.kind === "dev" ? `dev ${id.project}` : `url ${id.url}`;
}

export function nameOf(id: ServerId): string {
  return id.kind === "dev" ? "zonda dev" : id.url.replace(/^https?:\/\//, "");
}
