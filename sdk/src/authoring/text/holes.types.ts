import { dag, shell, text } from "zonda";

export const holes = dag("holes", {}, (d) => {
  const task = d.task("a", () => 1);
  const group = d.group("g", () => task);
  d.task("b", { input: text`${new Uint8Array(1)} ${{ a: [1, { b: task.output }], at: new Date() }}` });
  // @ts-expect-error A task is no value. Its output is.
  d.task("c", shell`echo ${task}`);
  // @ts-expect-error Nor is it one inside an object.
  d.task("d", shell`echo ${{ task }}`);
  // @ts-expect-error Nor is a group.
  d.task("e", shell`echo ${group}`);
  // @ts-expect-error A promise must be awaited.
  d.task("f", shell`echo ${Promise.resolve(1)}`);
});
