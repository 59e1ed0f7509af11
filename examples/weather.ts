// Four years of Seattle's weather, summed up in a report.
//
//   zonda run examples/weather.ts --params '{"year": 2014}'
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { dag } from "zonda";

const CREDIT =
  "Data: [NOAA National Climatic Data Center](https://www.ncdc.noaa.gov/cdo-web/datatools/records), " +
  "a U.S. Government data set, as prepared by [vega-datasets](https://github.com/vega/vega-datasets).";

const Params = z.object({
  year: z.int().min(2012).max(2015).optional().describe("Only this year"),
  report: z.string().default("reports/seattle-weather.md").describe("Where to write, from this file's folder"),
});

const Day = z.object({
  date: z.iso.date(),
  precipitation: z.coerce.number(),
  temp_max: z.coerce.number(),
  temp_min: z.coerce.number(),
  weather: z.enum(["drizzle", "rain", "snow", "sun", "fog"]),
});
type Day = z.infer<typeof Day>;

export const weather = dag("weather", { description: "Sums up Seattle's daily weather", params: Params }, (d) => {
  const days = d.task("read", { retries: 2, retryDelay: "1s" }, ({ params }) => readDays(params.year));

  // Taking another task's output as input is what draws an edge. These three run side by side.
  const heat = d.task("temperature", { input: days.output }, ({ input }) => extremes(input));
  const rain = d.task("rainfall", { input: days.output }, ({ input }) => rainfall(input));
  const sky = d.task("sky", { input: days.output }, ({ input }) => countByWeather(input));

  const findings = { days: days.output.length, heat: heat.output, rain: rain.output, sky: sky.output };
  d.task("report", { input: findings }, async ({ input: { days, heat, rain, sky }, params }) => {
    const lines = [
      `# Seattle's weather, ${params.year ?? "2012 to 2015"}`,
      "",
      `- Days observed: ${days}`,
      `- Hottest: ${heat.hottest.temp_max} °C on ${heat.hottest.date}`,
      `- Coldest: ${heat.coldest.temp_min} °C on ${heat.coldest.date}`,
      `- Precipitation: ${rain.millimetres} mm, on ${rain.wetDays} days`,
      "",
      "| Weather | Days |",
      "|---|--:|",
      ...Array.from(sky, ([kind, count]) => `| ${kind} | ${count} |`),
      "",
      CREDIT,
    ];
    const path = resolve(import.meta.dirname, params.report);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${lines.join("\n")}\n`);
    return path;
  });
});

async function readDays(year?: number) {
  const entry = createRequire(import.meta.url).resolve("vega-datasets");
  const csv = await readFile(join(dirname(entry), "../data/seattle-weather.csv"));
  const days = z.array(Day).parse(parse(csv, { columns: true }));
  console.log(`Read ${days.length} days.`);
  return year ? days.filter(({ date }) => date.startsWith(`${year}-`)) : days;
}

function extremes(days: Day[]) {
  return {
    hottest: days.reduce((record, day) => (day.temp_max > record.temp_max ? day : record)),
    coldest: days.reduce((record, day) => (day.temp_min < record.temp_min ? day : record)),
  };
}

function rainfall(days: Day[]) {
  const wet = days.filter((day) => day.precipitation > 0);
  return { wetDays: wet.length, millimetres: Math.round(wet.reduce((sum, day) => sum + day.precipitation, 0)) };
}

function countByWeather(days: Day[]) {
  const counts = new Map<Day["weather"], number>();
  for (const { weather } of days) counts.set(weather, (counts.get(weather) ?? 0) + 1);
  return counts;
}
