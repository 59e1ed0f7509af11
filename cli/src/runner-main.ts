// The entry point of a runner, the child process in which users' code runs.
import { startRunner } from "@zonda/runner/child";
import * as zonda from "zonda";

startRunner(zonda);
