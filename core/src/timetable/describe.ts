import cronstrue from "cronstrue";
import { assetsIn, describeCondition } from "../dags/asset-condition.ts";
import type { AssetCondition } from "../dags/manifest.ts";
import { formatDuration } from "../time/duration.ts";
import { secondsFirst, withoutPreset } from "./cron.ts";
import type { Scheduled } from "./timetable.ts";

/** When the DAG's runs are due, in a few words: "At 02:00, every day (Europe/Zurich)". */
export function describeSchedule(dag: Scheduled): string {
  const assets = dag.schedule?.assets;
  return assets ? `${describeForm(dag)}, or ${inSentence(describeAssets(assets))}` : describeForm(dag);
}

function describeForm({ schedule, timezone }: Scheduled): string {
  switch (schedule?.type) {
    case undefined:
      return "When triggered";
    case "cron":
    case "at": {
      const each = [schedule.expression].flat().map((one) => describeCron(withoutPreset(one).replaceAll("?", "*")));
      return `${each.map((words, at) => (at > 0 ? inSentence(words) : words)).join("; and ")} (${timezone})`;
    }
    case "every": {
      const { months, ms } = schedule;
      const parts = [months && (months === 1 ? "month" : `${months} months`), ms && formatDuration(ms)];
      return `Every ${parts.filter(Boolean).join(" and ")}`;
    }
    case "dates":
      return `On ${schedule.dates.length} set ${schedule.dates.length === 1 ? "date" : "dates"}`;
    case "once":
      return "Once";
    case "assets":
      return describeAssets(schedule);
  }
}

function describeAssets(condition: AssetCondition): string {
  const [only, ...more] = assetsIn(condition);
  return more.length === 0 ? `When ${only} is updated` : `On updates to ${describeCondition(condition)}`;
}

function inSentence(words: string): string {
  return words.charAt(0).toLowerCase() + words.slice(1);
}

function describeCron(expression: string): string {
  // The verbose form adds "every day", which only a schedule with set hours needs.
  const verbose = !/^\S+ \*/.test(expression);
  return cronstrue.toString(secondsFirst(expression.split(" ")), { use24HourTimeFormat: true, verbose });
}
