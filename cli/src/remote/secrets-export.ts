import { Api } from "@zonda/client/api";
import { ClientError, type ClientErrorCode } from "@zonda/client/client-error";
import { locator } from "@zonda/client/locate";
import {
  type ConnectionDefinition,
  type GivenVariable,
  readConnectionsFile,
  readVariablesFile,
} from "@zonda/core/secrets";

export interface SecretsExport {
  variables: Map<string, GivenVariable>;
  connections: Map<string, ConnectionDefinition>;
}

/** One that was killed leaves its address behind, and another may since have taken its port. */
const NOT_RUNNING: ClientErrorCode[] = ["NO_SERVER", "UNREACHABLE", "UNAUTHENTICATED"];

export async function readExport(api: Pick<Api, "mutate">): Promise<SecretsExport> {
  const texts = await api.mutate({ exportVariables: true, exportConnections: true });
  return {
    variables: readVariablesFile(texts.exportVariables).variables,
    connections: readConnectionsFile(texts.exportConnections),
  };
}

/** Nothing, if `zonda dev` is not running. ZONDA_URL is not heeded: a trial must never get production's connections. */
export async function readDevExport(): Promise<SecretsExport | undefined> {
  try {
    return await readExport(new Api({ locate: locator({}, {}) }));
  } catch (error) {
    if (error instanceof ClientError && NOT_RUNNING.includes(error.code)) return undefined;
    throw error;
  }
}
