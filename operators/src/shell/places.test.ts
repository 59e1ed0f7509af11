import { expect, test } from "vitest";
import { placeHoles } from "./places.ts";

/** Each § is a hole. */
function holes(script: string) {
  const outline = script.split(/(§)/).map((text) => (text === "§" ? { type: "value" } : { type: "text", text }));
  return placeHoles(outline).holes;
}

const places = (script: string) => holes(script).map(({ place }) => place);

test.each([
  ["echo § a§ \"§\" '§' # §", "words word doubleQuotes singleQuotes comment"],
  [`echo "$(echo § '§' "§")" "'§'" '"§"'`, "words singleQuotes doubleQuotes doubleQuotes singleQuotes"],
  ["# it's §\necho §", "comment words"],
  ["echo $HOME§ \\$§ \\\\§ '$§' '\\§' a#§", "word word word singleQuotes singleQuotes word"],
  ["x=§; a=(§); export y=§; local -a b=(§); X=§ cat > § <<< §", "word words word words word word word"],
  ["for x in §; do case § in §) ;; esac; done", "words word word"],
  ["[[ § == § && -f § && a =~ ^§ ]]; [ § -eq § ]", "word word word word word word"],
  ["cat <<EOF | tr a § &&\n'§' $(echo §)\nEOF\necho §", "words doubleQuotes words words"],
  ["for ((i = 0; i < 2; i++)); do diff <(echo §) x; done", "words"],
  [`bash -c 'echo "$1"' bash §; bash job.sh -c §`, "words words"],
  ["python3 -m etl -c § --day=§; node app.js -e §", "words word words"],
  ["sudo -u § env A=§ timeout § gzip §", "words word words words"],
  ["printf '%s' § | ssh -i § me@§ 'x=$(cat)'", "words word word"],
  ["§/job.sh; ./jobs/§.sh; $HOME/§/run; python3 §/job.py; source §/bin/activate", "word word word word word"],
  [
    `bash §; bash -e §/job.sh §; . §; home=§; "$home/job.sh"; "$(dirname §)/job.sh"`,
    "words word words words word words",
  ],
  [
    `sed "s/a/§/"; awk '/§/'; python3 -c "print(§)"; psql -c 'select §'`,
    "doubleQuotes singleQuotes doubleQuotes singleQuotes",
  ],
  ["rsync -e ssh § §; echo § | grep bash; read -p § x; echo § | bash job.sh", "words words words word words"],
  ["awk -v x=§ -F§ '{}' §; sed -i s/a/b/ §; psql -d § -f x.sql", "word word words words words"],
  ["find § -name § -exec cp {} § \\;; echo bash §; grep -c sh §", "words words words words words"],
  ["n=$(wc -l < §); echo $((n + 1)); m=§; ssh -- § uptime", "word word word"],
  ["echo § | xargs -I{} cp {} out; echo § | xargs -n 1 sh -c 'echo \"$1\"' sh; echo § | xargs", "words words words"],
  ["echo § | xargs -I % sh -c 'echo \"$1\"' sh %; echo § | (cd out && cat)", "words words"],
  [
    `head -c §; echo -e "a §"; grep -e "a §"; docker run -e "A=§" x; "$PY" job.py §`,
    "words doubleQuotes doubleQuotes doubleQuotes words",
  ],
  ["f() { local x=§; }; declare y; y=§; [ ! -f § -a § = § ]", "word word word word word"],
  [`x=§; trap 'rm "$x"' EXIT; tool -e "a $x"; declare y="$x"`, "word"],
  ['for f in §; do cmd=gzip; $cmd "$f" | sed "s/a/$HOME/"; done', "words"],
  ["read -r x <<< §; echo § | python3 job.py", "word words"],
])("%s", (script, expected) => {
  expect(places(script).join(" ")).toBe(expected);
});

test.each([
  ["rm § \"§\" '§'.gz a§ --name=§ -- §", "yes yes yes no no no"],
  ["sudo -- rm §; sudo rm -- §; find -- § -name §", "yes no yes yes"],
  ["printf %s §; echo §; [ -f § ]; cat <<< § > §", "no no no no no"],
  [`bash -c 'echo "$1"' bash §; bash §; python3 job.py §; node -e 1 §`, "no yes yes yes"],
  ['x=§; y=$x; rm "$y"; for f in §; do gzip "${f}"; done; a=(§); ls "${a[@]}"', "yes yes yes"],
  ['x=§; rm -- "$x" "./$x"; y=a§; rm "$y"; n=$(cat -- §); seq "$n"', "no no no"],
])("in %s, a value could be an option: %s", (script, expected) => {
  const isOption = ({ options }) => (options.some((option) => option.test("-rf")) ? "yes" : "no");
  expect(holes(script).map(isOption).join(" ")).toBe(expected);
});

test("a value that is a negative amount is no option", () => {
  const [{ options }] = holes("job §");
  const isOption = (value) => options.some((option) => option.test(value));
  expect(["-7", "-1e-3", "-.5", "-122.4,37.7", "-05:00", "-1 day"].filter(isOption)).toEqual([]);
  expect(["-", "--", "-9f", "-0e", "-0 -e", "-1 day\n-f"].filter((value) => !isOption(value))).toEqual([]);
});

const REFUSED = {
  arithmetic: [
    "echo $((§ + 1))",
    'echo "$[§]"',
    "(( § ))",
    "n=§; echo $((n + 1))",
    'for n in §; do [[ "$n" -gt 1 ]]; done',
    "i=§; echo ${a[i]}",
    "declare -i n; n=§",
    "(( $(echo §) ))",
    "for ((i = §; ; )); do :; done",
    '[[ "§" -eq 1 ]]',
    "[[ a && ! 1 -lt § ]]",
    "cat <<E\n$((§))\nE",
  ],
  "gives its value to the variable x": [
    "x=§; eval $x",
    'x="a §"; y=${x%.gz}; z=$(echo "$y"); bash -c "echo $z"',
    "x=(§); ${x[@]}",
    'for x in §; do ssh host "ls $x"; done',
    'f() { local x=§; echo "$x" | sh; }',
    'echo § | while read -r x; do eval "$x"; done',
    "x=§; y=`eval $x`",
    "x=§; bash <<E\necho $x\nE",
    "x=§; n=$x; echo $((n))",
    "x=§; echo ${!x}",
  ],
  subscript: ["a[§]=1", "a=([§]=1)"],
  "bash's own": ["echo ${x:-§}", 'echo "${a[§]}"', "echo ${x:§}", "echo ${§}"],
  backticks: ["echo `echo §`", 'echo "`echo \\`echo §\\``"'],
  "quoted here-document": ["cat <<'E'\n§\nE", "if cat <<\\E; then\n # §\nE\n :; fi"],
  backslash: ["echo \\§", 'echo "\\§"', "cat <<E\n\\§\nE"],
  "follows a $": ["echo $§", 'echo "$§"'],
  "$'…'": ["echo $'§'"],
  "pattern or in braces": ["echo {1..§}", "echo [§]", "echo @(§)"],
  "expands it twice": ["echo >&§"],
  "variable that bash evaluates": ["RANDOM=§"],
  "is a name": ["[[ -v § ]]", "cat <<§\nx\n§"],
  "may name a variable": ["declare -i n=§", "export §", "local §=1", "declare -a x=§", "declare -n x=§"],
  "name of a command": ["§ x", "a | §", "echo $(§)", "$(echo §)", "A=1 §", "exec §", "command -p §", "$(echo a/b §)"],
  "takes as code": [
    "eval echo §",
    'command eval "$(echo §)"',
    "trap 'rm §' EXIT",
    "let x=§",
    'bash -c "echo §"',
    "/bin/sh -euo pipefail -c §",
    "bash -§ x",
    "bash § -c §",
    "bash -c -e -o pipefail -- §",
    "bash <(echo §)",
    "source <(echo §)",
    '"$BASH" -c "echo §"',
    "echo a | xargs sh -c 'echo §'",
    "timeout 5 ssh host ls §",
    "ssh -o§ host",
    "ssh host -p 22 §",
    "sudo bash -lc 'echo §'",
    "docker run --rm image sh -c §",
    "find . -exec sh -c 'echo §' \\;",
    "ssh -p 22 host ls §",
    "ssh -o § host",
    'printf "§\\n"',
    "printf -v § x",
    "[ -v § ]",
    "read §",
    "unset §",
  ],
  "input that": [
    "echo § | bash",
    "sh <<< §",
    "ssh host <<E\n§\nE",
    "echo § | ssh host bash",
    "echo § | sudo -u me bash",
  ],
  "splits it into words": ["x=§; $x/job.sh", "$(dirname §)/job.sh"],
  "part of an option": ["ssh -§ host", "read -§ x"],
  "runs as code": [
    "echo § | (cd /tmp && bash)",
    "echo § | if true; then { sh; }; fi",
    "(cd /tmp; bash) <<< §",
    "{ sh; } <<E\n§\nE",
    "echo § | tee >(bash)",
    "echo § > >(bash)",
    "echo § | bash -s x",
    'echo § | "$SHELL"',
    "echo § | source /dev/stdin",
  ],
  "if that is an array": ["declare x=§", "typeset -x x=§", "f() { local -a x; local x=§; }"],
  "could be the test -v": ["[ § § ]", 'test "$op" §', "[ § § § ]"],
  "-p names a variable": ["wait -p §", "wait -n §"],
  "could be an option": ["ssh § uptime"],
  "syntax error": ['echo "§', "echo $(if §)"],
};

test.each(Object.entries(REFUSED).flatMap(([reason, scripts]) => scripts.map((script) => [script, reason])))(
  "%s is refused",
  (script, reason) => {
    expect(() => places(script)).toThrow(reason);
  },
);

test("a refusal says how to pass a value that is trusted", () => {
  expect(() => places('tool=§; "$tool" job')).toThrow("{ env: { V: value } }");
});

test("a refusal shows the line, and what to write", () => {
  expect(() => places("true\n  echo `ls §`")).toThrow(
    "a hole is inside backticks, on line 2 of the script: echo `ls ${…}`\nWrite $(…).",
  );
});
