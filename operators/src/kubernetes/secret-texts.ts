import type { V1Container, V1EnvVar } from "@kubernetes/client-node";
import { invalid } from "@zonda/sdk/operator-kit";

const SECRET_BYTES = 1024 * 1024;
/** In Kubernetes' own syntax: an escaped dollar sign, or a reference to a variable. */
const SPECIAL = /\$\$|(\$\([^)]*\))/g;

/** In Kubernetes' syntax, so that it stays text. */
export function literal(text: string): string {
  return text.replaceAll("$", () => "$$");
}

/**
 * Moves the texts of the containers' variables, commands and arguments out of them, and gives the data of the Secret
 * that they now refer to. All are moved, so that nothing depends on telling which are secret. A kubelet puts them back
 * as they are, and expands nothing in them.
 */
export function moveTextsToSecret(containers: V1Container[], secretName: string): Record<string, string> {
  const texts: string[] = [];
  const variableOf = (text: string, name = `ZONDA_TEXT_${texts.length}`): V1EnvVar => ({
    name,
    valueFrom: { secretKeyRef: { name: secretName, key: String(texts.push(text) - 1) } },
  });

  for (const container of containers) {
    const env: V1EnvVar[] = [];
    const withReferences = (given: unknown): string =>
      partsOf(String(given))
        .map((part) => {
          if (typeof part !== "string") return part.reference;
          const variable = variableOf(part);
          env.push(variable);
          return `$(${variable.name})`;
        })
        .join("");
    for (const variable of container.env ?? []) {
      const parts = partsOf(String(variable.value ?? ""));
      const [first] = parts;
      if (first === undefined) env.push(variable);
      else if (typeof first === "string" && parts.length === 1) env.push(variableOf(first, variable.name));
      else env.push({ ...variable, value: withReferences(variable.value) });
    }
    container.command &&= container.command.map(withReferences);
    container.args &&= container.args.map(withReferences);
    if (env.length > 0) container.env = env;
  }
  if (texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) > SECRET_BYTES)
    throw invalid("A pod's variables, commands and arguments may hold 1 MiB together, which is the limit of a Secret.");
  return Object.fromEntries(texts.map((text, key) => [key, Buffer.from(text).toString("base64")]));
}

function partsOf(value: string): (string | { reference: string })[] {
  const parts: (string | { reference: string })[] = [];
  let [text, from] = ["", 0];
  for (const { 0: match, 1: reference, index } of value.matchAll(SPECIAL)) {
    text += value.slice(from, index) + (reference ? "" : "$");
    from = index + match.length;
    if (!reference) continue;
    parts.push(text, { reference });
    text = "";
  }
  return [...parts, text + value.slice(from)].filter((part) => part !== "");
}
