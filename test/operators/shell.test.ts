import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { jinja, shell, text } from "zonda";
import { attempt, lastTask, outputOf } from "./attempt.ts";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "zonda shell ")));
afterAll(() => rmSync(cwd, { recursive: true }));
const read = (file: string) => readFileSync(join(cwd, file), "utf8");

beforeEach(() => {
  for (const stream of [process.stdout, process.stderr]) vi.spyOn(stream, "write").mockReturnValue(true);
  return () => vi.restoreAllMocks();
});

test("the output is the last line of standard output", async () => {
  expect(await outputOf(shell`echo one; echo two; echo noise >&2`)).toBe("two");
  expect(await outputOf(shell`seq 100000; printf 'no end'`)).toBe("no end");
  expect(await outputOf(shell("true"))).toBe("");
  expect(await outputOf(shell`echo a > /dev/stderr; echo b | tee /dev/stderr > /dev/stdout; cat`)).toBe("b");
});

test("a failure anywhere fails the task, and says why", async () => {
  for (const script of ["false | cat", "false; true", "x=$(false; echo a)", "kill -9 $$"]) {
    expect((await attempt(shell(script))).state).toBe("failed");
  }
  expect((await attempt(shell`echo "disk full" >&2; exit 3`)).error.message).toBe(
    "The script exited with code 3: disk full",
  );
  expect((await attempt(shell("true\nno-such-program"))).error.message).toMatch(/127: bash: line 2: no-such-program/);
});

test.each([
  [String.raw`echo 'disk full' >&2; printf '10%%\r20%%\r' >&2`, "disk full"],
  ["echo 'disk full'", "disk full"],
  [String.raw`printf '10%%\r\033[31mdisk full\033[0m\r\n\n \n' >&2`, "disk full"],
  ["seq 100000 >&2; printf 'a\nb'", "99996\n99997\n99998\n99999\n100000\nStandard output:\na\nb"],
  ["printf 'disk full %0100000d' 0", `${"disk full ".padEnd(500, "0")}...`],
])("a failure shows the last real lines of both streams: %s", async (script, lines) => {
  expect((await attempt(shell(`${script}; exit 1`))).error.message).toBe(`The script exited with code 1: ${lines}`);
});

test("a blank Jinja hole leaves no word, unless it is quoted", async () => {
  const printed = async (source: string) =>
    (await lastTask((d) => d.task("t", shell(jinja(source, { no: "", space: " ", v: "v" }))))).output;
  expect(
    await printed(`printf '<%s>' {{ no }} {{ space }} {{ no }}{{ no }} {{ no }}{{ v }} "{{ no }}" a={{ no }}`),
  ).toBe("<v><><a=>");
  expect(await printed("for x in {{ no }}; do exit 1; done; a=({{ no }}); [ -n {{ no }} ] || echo ${a[0]-none}")).toBe(
    "none",
  );
  expect(await printed("printf '<%s>' $(basename {{ '-s .gz' if v }} {{ '-z' if no else '' }} a.gz)")).toBe("<a>");
  expect(await printed("bash {{ no }} -c 'echo ran'")).toBe("ran");
  expect(await outputOf(shell`printf '<%s>' ${""} a`)).toBe("<><a>");
});

test.each([
  ["{{ files | join(' ') }}", "<a b><*><$(c)>"],
  ["{{ ' '.join(files) }}", "<a b><*><$(c)>"],
  ["{% set all = files | join(' ') %}{{ all | trim if all }}", "<a b><*><$(c)>"],
  ["{{ rows | join(', ', attribute='n') }} {{ [1, 2] | join(' or ') }}", "<1,><2><1><or><2>"],
  ["x {{ [] | join(' ') }} {{ ['', 'y'] | join(' ') }}", "<x><y>"],
  ["$(for f in {{ files | join(' ') }}; do echo -n .; done)", "<...>"],
  [`"{{ files | join('  ') }}" {{ files | join(' ') | string }}`, "<a b  *  $(c)><a b * $(c)>"],
  ["--ids={{ [1, 2] | join(',') }} {{ files | join(',') }}", "<--ids=1,2><a b,*,$(c)>"],
])("a list that is joined with white space is one word for each element: %s", async (words, expected) => {
  const values = { files: ["a b", "*", "$(c)"], rows: [{ n: 1 }, { n: 2 }] };
  expect((await lastTask((d) => d.task("t", shell(jinja(`printf '<%s>' ${words}`, values))))).output).toBe(expected);
});

test.each([
  ["echo /tmp/{{ ['a', 'b'] | join(' ') }}", "is a list, where only one word can stand"],
  ["ls {{ ['a', '-l'] | join(' ') }}", "would take it for an option"],
])("a joined list is refused where a list is: %s", async (source, message) => {
  expect((await lastTask((d) => d.task("t", shell(jinja(source))))).error.message).toContain(message);
});

test("a value may be in a script's path, or in another program's code", async () => {
  writeFileSync(join(cwd, "job.sh"), "echo DAY", { mode: 0o755 });
  const script = text`{ ${cwd}/job.sh; bash ${cwd}/${"job"}.sh; source ${join(cwd, "job.sh")}; } | sed "s/DAY/${4}/" | xargs`;
  expect(await outputOf(shell(script))).toBe("4 4 4");
  await expect(outputOf(shell`bash ${"+c"} ${"echo ran"}`)).rejects.toThrow("would take it for an option");
});

test("exit code 99 skips", async () => {
  expect((await attempt(shell`exit 99`)).state).toBe("skipped");
});

test("env adds to the environment, and cwd is checked", async () => {
  const where = shell('echo "$PWD $A ${PATH:+kept} $#"', { cwd, env: { A: "$(a)" } });
  expect(await outputOf(where)).toBe(`${cwd} $(a) kept 0`);
  await expect(outputOf(shell("true", { cwd: join(cwd, "none") }))).rejects.toThrow("cwd names no folder");
  expect(() => shell("true", { cdw: "." })).toThrow('Did you mean "cwd"?');
});

test("a script with a BOM and CRLF runs as a clean one", async () => {
  expect(await outputOf(shell('\uFEFF#!/bin/bash\r\nx=1\r\necho "[$x]" \\\r\n  end\r\n'))).toBe("[1] end");
});

async function expectUnchanged(v: string, locale: string) {
  const script = text`
    { printf '%s\0' ${v} "${v}" '${v}' a${v}b "a'${v}'b" 'a"${v}"b'
      x=${v}; printf '%s\0' "$x"
      for x in ${[v, v]}; do printf '%s\0' "$x"; done
      x="$(printf '%s' ${v} "${v}" '${v}' .)"; printf '%s\0' "$x"
      case ${v} in ${v}) [[ "$x" == ${v}* ]] && printf 'same\0' ;; esac
      cat <<EOF
'${v}' $(printf '%s.' ${v})
EOF
    } > out`;
  await outputOf(shell(script, { cwd, env: { LC_ALL: locale } }));
  const expected = [v, v, v, `a${v}b`, `a'${v}'b`, `a"${v}"b`, v, v, v, `${v}${v}${v}.`, "same", `'${v}' ${v}.\n`];
  expect(read("out").split("\0")).toEqual(expected);
}

test("any string comes back unchanged from each position", async () => {
  const awkward = fc.constantFrom(
    ..."'\"\\$`*?~!#&;|<>(){}[] \t\r\n\x01\x7f\uE000\uFEFF-".split(""),
    "$(touch x)",
    "\nEOF\n",
    "${HOME}",
    "\r\n",
  );
  const character = fc.string({ unit: "binary", minLength: 1, maxLength: 1 }).filter((each) => each !== "\0");
  const strings = fc.string({ unit: fc.oneof(awkward, character) });
  await fc.assert(fc.asyncProperty(strings, fc.constantFrom("C", "C.UTF-8"), expectUnchanged), {
    seed: 4,
    numRuns: 100,
  });
  expect(existsSync(join(cwd, "x"))).toBe(false);
});

test("so does one far longer than a command line can be", async () => {
  const v = "é'\"$ \n".repeat(300_000);
  await outputOf(shell(text`printf '%s' ${v} "${v}" '${v}' > out`, { cwd }));
  expect(read("out") === v.repeat(3)).toBe(true);
});

test("a value that bash can't hold is an error", async () => {
  await expect(outputOf(shell`echo ${"a"} ${"a\0b"}`)).rejects.toThrow("hole 2 holds a NUL");
  await expect(outputOf(shell`echo ${"\ud800"}`)).rejects.toThrow("surrogate");
});

test("a list is one word each, and never shifts what follows it", async () => {
  expect(await outputOf(shell`printf '<%s>' ${["a b", 1, ""]} ${[]} "${["c", "d"]}" ${"e"}`)).toBe(
    "<a b><1><><c d><e>",
  );
  await expect(outputOf(shell`echo /data/${[]}`)).rejects.toThrow("is a list, where only one word can stand");
  await expect(outputOf(shell`ssh -p ${["5", "echo"]} host true`)).rejects.toThrow("is a list");
});

test("a value never becomes an option", async () => {
  const refused = [shell`ls ${["a", "-l"]}`, shell`ls ${""}${"-l"}`, shell`x=${"-l"}; ls "$x"`, shell`echo ${"-n"}`];
  for (const operator of refused) await expect(outputOf(operator)).rejects.toThrow("would take it for an option");
  expect(await outputOf(shell`echo ${"-l"} $(basename -- ${"-n"}) $(expr ${-1} + 3) $(basename ${"a"}${"-b"})`)).toBe(
    "-l -n 2 a-b",
  );
  expect(await outputOf(shell`basename ${text`--suffix=.gz`} a.gz`)).toBe("a");
});

test("no value is in bash's command line or environment", async () => {
  const script = text`: ${"s3cret"}; { env; for id in $$ $PPID; do tr '\0' ' ' < /proc/$id/cmdline || ps -o args= -p $id; done; } > out`;
  await outputOf(shell(script, { cwd }));
  expect(read("out")).toContain("bash");
  expect(read("out")).not.toContain("s3cret");
});

test("a Ref fills a hole, and can't be the script", async () => {
  const passed = await lastTask((d) => d.task("t", shell`echo ${d.task("a", () => "$(id)").output}`));
  expect(passed.output).toBe("$(id)");
  await expect(lastTask((d) => d.task("t", shell(d.run.ds)))).rejects.toThrow("must be your own text");
  await expect(lastTask((d) => d.task("t", shell`echo $((${d.run.ds}))`))).rejects.toThrow("is in arithmetic");
});

test("ctx.call runs the tag, and refuses a plain string and an unsafe hole", async () => {
  expect(await outputOf(({ call }) => call(shell`echo ${"a;b"}`))).toBe("a;b");
  await expect(outputOf(({ call }) => call(shell("echo a")))).rejects.toThrow("is a plain string");
  await expect(outputOf(({ call }) => call(shell`eval ${"true"}`))).rejects.toThrow("takes as code");
});
