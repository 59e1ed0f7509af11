import { Masker } from "../masking/masker.ts";
import { secretsIn } from "../masking/sensitive.ts";
import { checkedLabels, type Labels } from "../runs/labels.ts";
import { decodeDeclared, type Encoded } from "../values/codec.ts";

/** The labels of a run that is given these params, if it has any. */
export function labelsOfRun(given: unknown, params: Encoded): Labels | undefined {
  if (given == null) return undefined;
  const labels = checkedLabels(given, new Masker(secretsIn(decodeDeclared(params))));
  return Object.keys(labels).length > 0 ? labels : undefined;
}
