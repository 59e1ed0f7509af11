/**
 * The module `zonda`. It is a file, in a folder on `sys.path`, so that the processes which `multiprocessing` or joblib
 * start afresh can import it, and through it the stored source of the task's file, which need not be on the disk.
 * The folder outlives a worker that is killed, so the request in it is encrypted, with a key that is used once and is
 * only in the environment.
 */
const ZONDA_MODULE = String.raw`
import hashlib, json, linecache, os

_shared = os.path.join(os.path.dirname(__file__), "request")
_request = None

def _crypt(data):
    stream = hashlib.shake_256(os.environ["_ZONDA_REQUEST_KEY"].encode()).digest(len(data))
    return (int.from_bytes(data, "big") ^ int.from_bytes(stream, "big")).to_bytes(len(data), "big")

def _share(data):
    os.environ["_ZONDA_REQUEST_KEY"] = os.urandom(32).hex()
    with open(_shared, "wb") as file:
        file.write(_crypt(data))

def _read(data):
    global _request, input
    _request = json.loads(data.decode("utf-8"))
    input = _request["input"]

def _run_stored(scope):
    path, source = _request["path"], _request["source"]
    linecache.cache[path] = (len(source), None, source.splitlines(True), path)
    scope["__file__"] = path
    exec(compile(source, path, "exec"), scope)

def output(value):
    raise RuntimeError("zonda.output() was called in a child process. Return the value to the task's own process, and call it there.")

if os.path.exists(_shared):
    with open(_shared, "rb") as _file:
        _read(_crypt(_file.read()))
`;

/**
 * What the interpreter is started with, and then the name of an empty folder. It reads a `Request` on standard input and writes a `Reply` as the last line of
 * standard output. The user's code finds both of its own streams joined on standard error, and so can't disturb that.
 */
export const BOOTSTRAP = String.raw`
import sys
if sys.path and sys.path[0] == "":
    del sys.path[0]
import atexit, importlib, importlib.machinery, inspect, json, math, os, runpy, traceback, types

folder = sys.argv[1]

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

def write_module(name, code):
    path = os.path.join(folder, name + ".py")
    try:
        with open(path, "w", encoding="utf-8") as file:
            file.write(code)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None

def load_file(zonda, path, is_script):
    stem = os.path.splitext(os.path.basename(path))[0].replace(".", "_")
    name = "zonda_main" if is_script else "zonda_" + stem if stem in sys.modules else stem
    write_module(name, "__import__('zonda')._run_stored(globals())")
    # A child must find the stored source of a module before the file of that name on the disk.
    sys.path[:0] = [os.path.dirname(path), folder] if is_script else [folder, os.path.dirname(path)]
    module = types.ModuleType("__main__" if is_script else name)
    # The name by which multiprocessing imports it in a child.
    module.__spec__ = importlib.machinery.ModuleSpec(name, None, origin=path)
    sys.modules[module.__name__] = module
    zonda._run_stored(module.__dict__)
    return module

def run(request, zonda):
    path, name, function = request.get("path"), request.get("module"), request.get("function")
    sys.argv = [path or name] + request["args"]
    if path:
        module = load_file(zonda, path, not function)
    else:
        sys.path[:0] = [os.getcwd(), folder]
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
    while trace and (trace.tb_frame.f_globals is globals() or trace.tb_frame.f_code.co_filename.startswith(folder)):
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)
    frames = [[frame.filename, frame.lineno, frame.name] for frame in traceback.extract_tb(trace)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append([error.filename, error.lineno, "<module>"])
    frames = [{"file": file, "line": line, "name": name} for file, line, name in frames if not file.startswith(("<", folder))]
    return {"name": type(error).__name__, "message": str(error), "frames": frames[::-1][:50]}

def main():
    data = sys.stdin.buffer.read()
    channel, pid = os.fdopen(os.dup(1), "w"), os.getpid()
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    reply, has_failed = "{}", False

    try:
        write_module("zonda", ${JSON.stringify(ZONDA_MODULE)})
        sys.path.insert(0, folder)
        import zonda
        del sys.path[0]
        zonda._share(data)
    except OSError as error:
        message = "Can't write to the temporary folder %s (%s)." % (os.path.dirname(folder), error.strerror)
        channel.write(json.dumps({"error": {"name": "OSError", "message": message, "frames": []}}) + "\n")
        channel.close()
        sys.exit(1)
    zonda._read(data)
    output_in_child = zonda.output

    def output(value):
        nonlocal reply
        if os.getpid() != pid:
            output_in_child(value)
        check(value, "The output")
        if not has_failed:
            reply = json.dumps({"output": value})

    # Last of all, since a thread that outlasts the script may still give the output.
    @atexit.register
    def send():
        if os.getpid() == pid:
            channel.write("\n" + reply + "\n")
            channel.close()

    zonda.output = output
    try:
        run(zonda._request, zonda)
    except SystemExit:
        raise
    except BaseException as error:
        reply, has_failed = json.dumps({"error": describe(error)}), True
        sys.exit(1)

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
