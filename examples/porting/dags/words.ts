// What `zonda port words.py` wrote, with `split` rewritten and `report` added.
// Try it with `zonda run examples/porting/dags/words.ts`.
import { dag } from "zonda";
import { airflowOperator, airflowParams, pythonElements, pythonTask } from "zonda/airflow";

const options = {
  replaces: "./words.py",
  rules: "airflow",
  schedule: { at: "0 6 * * *" },
  start: "2026-01-01",
  params: airflowParams({ sentence: { type: "string", default: "Move pipelines one task at a time" } }),
} as const;

export default dag("words", options, (d) => {
  const split = d.task("split", ({ params }) => params.sentence.split(" "));
  const shout = d.map("shout", { after: [split], over: pythonElements(), operator: pythonTask });
  const longest = d.task("longest", { after: [shout] }, pythonTask<string>());
  d.task(
    "report",
    airflowOperator("airflow.providers.standard.operators.bash.BashOperator", {
      bash_command: 'echo "The longest word is $WORD"',
      env: { WORD: longest.output },
    }),
  );
});
