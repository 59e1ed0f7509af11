import { table } from "../cli/src/terminal/table.ts";
import { FIGURES, type Figure, type Samples } from "./figures.ts";
import { median } from "./median.ts";

export interface Column {
  title: string;
  samples: Samples;
}

interface Summary {
  median: number;
  samples: number[];
  /** Above 1 is better than Airflow. */
  timesAirflow?: number;
}

export interface Result {
  title: string;
  figures: Partial<Record<Figure, Summary>>;
}

const ROWS = Object.keys(FIGURES).filter((name): name is Figure => name in FIGURES);

export function summarize({ title, samples }: Column, airflow: Samples = {}): Result {
  const figures: Result["figures"] = {};
  for (const figure of ROWS) {
    const [ours, theirs] = [samples[figure], airflow[figure]];
    if (!ours) continue;
    const ratio = theirs && median(ours) / median(theirs);
    const timesAirflow = ratio && FIGURES[figure].better === "lower" ? 1 / ratio : ratio || undefined;
    figures[figure] = { median: median(ours), samples: ours, timesAirflow };
  }
  return { title, figures };
}

/** A column for each result, and a row for each figure that was measured. */
export function figureTable(measured: readonly Result[], airflow?: Result): string {
  const results = airflow ? [...measured, airflow] : measured;
  const rows = ROWS.filter((figure) => measured.some(({ figures }) => figures[figure])).map((figure) => [
    FIGURES[figure].title,
    ...results.map(({ figures }) => (figures[figure] ? cell(figures[figure]) : "")),
  ]);
  return table(rows, { head: ["", ...results.map(({ title }) => title)] });
}

function cell({ median, samples, timesAirflow }: Summary): string {
  const range = samples.length > 1 && `(${short(Math.min(...samples))}–${short(Math.max(...samples))})`;
  return [short(median), range, timesAirflow && `${short(timesAirflow)}×`].filter(Boolean).join(" ");
}

function short(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: value < 1 ? 2 : 3 });
}
