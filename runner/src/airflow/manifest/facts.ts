// What zonda_airflow/facts/ says of a DAG. An option that is not set is absent, and instants are ISO.
import type { Delta } from "@zonda/core/dags";
import type { SourcePosition } from "@zonda/core/errors";
import type { CroniterReading } from "@zonda/core/timetable";
import type { Json } from "../python/index.ts";

export interface DagFacts {
  id: string;
  source?: SourcePosition;
  description?: string;
  displayName: string;
  docs?: string;
  tags: string[];
  timezone: ZoneFacts;
  timetable: TimetableFacts | CustomTimetableFacts;
  /** Of the DAG and its tasks together. */
  start?: string;
  end?: string;
  catchup: boolean;
  paused: boolean;
  params: ParamFacts[];
  maxActiveRuns: number;
  maxActiveTasks: number;
  maxConsecutiveFailedRuns: number;
  /** Airflow's setting, which caps every back-off. */
  maxRetryDelayMs: number;
  failFast: boolean;
  timeoutMs?: number;
  callbacks: string[];
  optionsSet: ("deadline" | "access_control" | "allowed_run_types" | "task_instance_mutation_hook")[];
  /** An end is a task, or a group's `upstream_join_id` or `downstream_join_id`. */
  labels: [from: string, to: string, label: string][];
  /** Each after its parent. */
  groups: GroupFacts[];
  tasks: TaskFacts[];
}

/** A name, or a fixed offset in seconds. */
export type ZoneFacts = string | number;

export interface ParamFacts {
  name: string;
  description?: string;
  schema?: Record<string, Json>;
  default?: Json;
}

export interface GroupFacts {
  id: string;
  parent?: string;
  source?: SourcePosition;
  displayName?: string;
  docs?: string;
  /** Present if it is mapped: the tasks that its lists come from. */
  mappedOver?: string[];
}

export interface TaskFacts {
  id: string;
  group?: string;
  source?: SourcePosition;
  /** The path of its class. */
  operator: string;
  operatorName: string;
  /** As its constructor got them, with `default_args`. Of those that JSON can't hold, there are only the names. */
  arguments: { literal: Record<string, Json>; others: string[] };
  color?: string;
  displayName: string;
  owner?: string;
  docs: Partial<Record<"doc_md" | "doc" | "doc_rst" | "doc_json" | "doc_yaml", string>>;
  upstream: string[];
  mappedOver?: string[];
  isEmpty: boolean;
  isSetup: boolean;
  isTeardown: boolean;
  failsRun: boolean;
  triggerRule: string;
  retries: number;
  retryDelayMs?: number;
  backoff?: number | boolean;
  maxRetryDelayMs?: number;
  timeoutMs?: number;
  pool?: string;
  poolSlots: number;
  queue?: string;
  weight: number;
  /** A rule's name, or a strategy's class. */
  weightRule: string;
  maxActive?: number;
  maxActivePerRun?: number;
  dependsOnPast: boolean;
  waitForDownstream: boolean;
  ignoreFirstDependsOnPast: boolean;
  waitsForPastBeforeSkipping: boolean;
  start?: string;
  end?: string;
  /** Such as "failure", for `on_failure_callback` and for `email_on_failure`. */
  callbacks: string[];
  emails: string[];
  inlets: AssetFacts[];
  outlets: AssetFacts[];
  runAsUser?: string;
  executor?: string;
  hasExecutorConfig: boolean;
  triggers?: string;
  missingTemplates: string[];
}

export interface AssetFacts {
  kind: "Asset" | "AssetAlias" | "AssetNameRef" | "AssetUriRef" | "AssetAll" | "AssetAny" | "other";
  name?: string;
  uri?: string;
  hasWatchers?: boolean;
  parts?: AssetFacts[];
}

/** `absolute` names the parts of a relativedelta that set a field of a date, and do not add to it. */
export type DeltaFacts = Delta & { absolute?: string[] };

export interface TimetableFacts {
  /** One of Airflow's own classes. */
  kind: string;
  crons: CroniterReading[];
  timezone?: ZoneFacts;
  delta?: DeltaFacts;
  interval?: DeltaFacts;
  runImmediately?: true | number;
  dates: string[];
  restrictToEvents?: boolean;
  assets?: AssetFacts;
  time?: TimetableFacts | CustomTimetableFacts;
}

export type RunFacts = [start: number, end: number, due: number];

/** Here instants are in milliseconds. */
export type CustomTimetableFacts = { kind: "custom"; name: string } & (
  | { needs: "partitions" | "assets" }
  | {
      now: number;
      /** With catch-up. */
      runs: RunFacts[];
      /** The last of them is the first past the years that were asked for. */
      goesOn: boolean;
      /** The first few, as it gave them when it was asked a second time. */
      again: (RunFacts | null)[];
      /** Without catch-up, as of `now`: the first run, and those that follow some past ones. */
      first: RunFacts | null;
      later: [last: RunFacts, next: RunFacts | null][];
      manual: [date: number, start: number, end: number][];
    }
);
