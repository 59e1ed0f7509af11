/**
 * What the interpreter is started with. It reads a `Request` on standard input and writes a `Reply` as the last line of
 * standard output. The user's code finds both of its own streams joined on standard error, and so can't disturb that.
 */
export const BOOTSTRAP = String.raw`
import sys
if sys.path and sys.path[0] == "":
    del sys.path[0]
import importlib, inspect, json, linecache, math, os, runpy, traceback, types

def check(value, place):
    if isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                raise TypeError("%s has the key %r, and JSON's keys are strings." % (place, key))
            check(item, "%s[%r]" % (place, key))
    elif isinstance(value, (list, tuple)):
        for index, item in enumerate(value):
            check(item, "%s[%d]" % (place, index))
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError("%s is %r, which JSON can't hold." % (place, value))
    elif value is not None and not isinstance(value, (str, int, float)):
        raise TypeError("%s is of type %s, which JSON can't hold. Convert it first." % (place, type(value).__name__))

def load_file(path, source, name):
    linecache.cache[path] = (len(source), None, source.splitlines(True), path)
    sys.path.insert(0, os.path.dirname(path))
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    exec(compile(source, path, "exec"), module.__dict__)
    return module

def run(request, zonda):
    path, name, function = request.get("path"), request.get("module"), request.get("function")
    sys.argv = [path or name] + request["args"]
    if path:
        stem = os.path.splitext(os.path.basename(path))[0]
        own_name = "zonda_" + stem if stem in sys.modules else stem
        module = load_file(path, request["source"], own_name if function else "__main__")
    else:
        sys.path.insert(0, os.getcwd())
        if not function:
            runpy.run_module(name, run_name="__main__", alter_sys=True)
            return
        module = importlib.import_module(name)
    if function:
        result = getattr(module, function)(**zonda.input)
        if inspect.iscoroutine(result):
            import asyncio
            result = asyncio.run(result)
        zonda.output(result)

def describe(error):
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)
    frames = [[frame.filename, frame.lineno, frame.name] for frame in traceback.extract_tb(trace)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append([error.filename, error.lineno, "<module>"])
    frames = [{"file": file, "line": line, "name": name} for file, line, name in frames if not file.startswith("<")]
    return {"name": type(error).__name__, "message": str(error), "frames": frames[::-1][:50]}

def main():
    request = json.loads(sys.stdin.buffer.read().decode("utf-8"))
    channel, pid = os.fdopen(os.dup(1), "w"), os.getpid()
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    reply = "{}"

    def output(value):
        nonlocal reply
        check(value, "The output")
        reply = json.dumps({"output": value})

    zonda = sys.modules["zonda"] = types.ModuleType("zonda")
    zonda.input, zonda.output = request["input"], output
    try:
        run(request, zonda)
    except SystemExit:
        raise
    except BaseException as error:
        reply = json.dumps({"error": describe(error)})
        sys.exit(1)
    finally:
        if os.getpid() == pid:
            channel.write("\n" + reply + "\n")
            channel.close()

main()
`;

export interface Request {
  path?: string;
  source?: string;
  module?: string;
  function?: string;
  args: string[];
  input: Record<string, unknown>;
}

export interface Reply {
  output?: unknown;
  /** Its innermost frame comes first. */
  error?: { name: string; message: string; frames: { file: string; line: number; name: string }[] };
}
