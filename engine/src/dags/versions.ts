import { type Bundle, type Manifest, MANIFEST_FORMAT } from "@zonda/core/dags";
import { Graph } from "@zonda/core/planner";
import type { PrismaClient, Transaction } from "@zonda/prisma/database";
import { LRUCache } from "lru-cache";
import { fromJson } from "../database/stored-json.ts";

export interface Version {
  graph: Graph;
  bundleHash: string;
}

const CACHED_TASKS = 100_000;

/** A version never changes, so each is read and indexed once. */
export class Versions {
  readonly #prisma: PrismaClient;
  readonly #cache = new LRUCache<string, Version>({
    maxSize: CACHED_TASKS,
    sizeCalculation: ({ graph }) => graph.nodes.size + 1,
  });

  constructor(prisma: PrismaClient) {
    this.#prisma = prisma;
  }

  async get(id: string, client: Transaction = this.#prisma): Promise<Version> {
    const cached = this.#cache.get(id);
    if (cached) return cached;
    const row = await client.dagVersion.findUniqueOrThrow({ where: { id }, omit: { searchText: true } });
    const manifest = fromJson<Manifest>(row.manifest);
    if (manifest.format > MANIFEST_FORMAT) {
      throw new Error(`Version ${row.number} of "${row.dagId}" was deployed by a newer Zonda. Upgrade this process.`);
    }
    const version = { graph: new Graph(manifest), bundleHash: row.bundleHash };
    this.#cache.set(id, version);
    return version;
  }

  async bundle(hash: string): Promise<Bundle> {
    const { code, sourceMap, sources } = await this.#prisma.bundle.findUniqueOrThrow({ where: { hash } });
    return { hash, code: new TextDecoder().decode(code), sourceMap, sources: fromJson(sources) };
  }
}
