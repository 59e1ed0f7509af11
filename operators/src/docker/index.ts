import { defineOperator, type Lazy, type Operator } from "@zonda/sdk";
import type { DockerOptions } from "./options.ts";
import { runContainer } from "./run-container.ts";

export type { DockerMount, DockerOptions } from "./options.ts";

/**
 * Runs an image to its end, and removes the container. The output is the last line of its standard output.
 *
 * @example
 * d.task("score", docker({ image: "acme/score:3", command: ["score", "--day", d.run.ds] }));
 */
export const docker: (options: Lazy<DockerOptions>) => Operator<string> = defineOperator({
  kind: "docker",
  color: "#1d63ed",
  run: runContainer,
});
