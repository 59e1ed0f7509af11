import type { Connection } from "@zonda/sdk";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";

const PLACE = ["account", "region", "database", "warehouse", "role", "host", "port", "protocol"] as const;
const SIGN_IN = ["authenticator", "token", "private_key_file", "private_key_content"] as const;
const OAUTH = ["grant_type", "token_endpoint", "refresh_token", "scope", "oauth_username", "oauth_password"] as const;
const PROXY = ["proxy_host", "proxy_port", "proxy_user", "proxy_password"] as const;
const SESSION = [
  "session_parameters",
  "client_session_keep_alive",
  "client_session_keep_alive_heartbeat_frequency",
] as const;
const OTHER_WAY = "Sign in with a key, a programmatic access token or OAuth.";
const EXTRAS = {
  read: [...PLACE, ...SIGN_IN, ...OAUTH, ...PROXY, ...SESSION, "ocsp_fail_open"],
  harmless: [
    "application",
    "insecure_mode",
    "json_result_force_utf8_decoding",
    "client_request_mfa_token",
    "client_store_temporary_credential",
    "aws_access_key_id",
    "aws_secret_access_key",
  ],
  advice: { workload_identity_provider: OTHER_WAY, token_file_path: OTHER_WAY, azure_conn_id: OTHER_WAY },
} as const;

export type SnowflakeExtras = ConnectionExtras<(typeof EXTRAS.read)[number]>;

export function extrasOf(connection: Connection): SnowflakeExtras {
  const extras = connectionExtras(connection, EXTRAS);
  if (extras.flag("ocsp_fail_open", true)) return extras;
  throw extras.refusal(
    'has a false "ocsp_fail_open", but Zonda does not ask whether a certificate was revoked. Remove it.',
  );
}
