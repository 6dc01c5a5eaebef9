"""Starts Python once, and runs a program in a fork for each input.

sandbox/fork_server.rs is the other side. The arguments are the program's file and its own.
"""

import sys

# Before any import, as the working directory must not be searched.
del sys.path[0]

import atexit
import builtins
import dis
import gc
import os
import signal
import struct
import types

CONTROL = 63
# Importing these prints, opens a window or reads input.
NOISY = {"this", "antigravity", "idlelib", "__main__", "__hello__", "__phello__"}


def import_early(code: types.CodeType, folder: str) -> None:
    """Imports the standard modules that the program will, so that no fork pays for them."""
    own = {name.removesuffix(".py") for name in os.listdir(folder)}
    # Before Python 3.10 there is no such list, and each fork imports for itself.
    harmless = set(getattr(sys, "stdlib_module_names", ())) - own - NOISY
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME" and instruction.argval in harmless:
            __import__(instruction.argval)
    for name in own:
        sys.modules.pop(name, None)


def run(code: types.CodeType, module: types.ModuleType) -> int:
    """Runs the program, and does the part of Python's shutdown that a program can notice."""
    status = 0
    try:
        exec(code, module.__dict__)  # noqa: S102
    except SystemExit as request:
        if isinstance(request.code, int):
            status = request.code & 0xFF
        elif request.code is not None:
            print(request.code, file=sys.stderr)
            status = 1
    except BaseException as error:  # noqa: BLE001
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # Files that the program left open are written out when they are freed.
    module.__dict__.clear()
    flush()
    return status


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def serve() -> None:
    del sys.argv[0], os.environ["SETTER_FORK_SERVER"]
    path = sys.argv[0]
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    import_early(code, os.path.dirname(path))
    sys.path.insert(0, os.path.dirname(path))
    module = types.ModuleType("__main__")
    module.__dict__.update(__file__=path, __builtins__=builtins)
    sys.modules["setter_fork_server"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    # A collection in a fork then touches, and so copies, none of these objects.
    gc.freeze()

    while request := os.read(CONTROL, 8192):
        micros, length = struct.unpack_from("II", request)
        if len(request) != 8 + length:
            return
        child = os.fork()
        if child == 0:
            try:
                signal.setitimer(signal.ITIMER_PROF, micros / 1e6)
                for setting in request[8:].split(b"\0")[:-1]:
                    name, _, value = setting.partition(b"=")
                    os.environb[name] = value
                os._exit(run(code, module))
            finally:
                # A signal makes setter run the program in the ordinary way.
                signal.raise_signal(signal.SIGKILL)
        _, status, usage = os.wait4(child, 0)
        cpu = round((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(CONTROL, struct.pack("QQQ", status, cpu, usage.ru_maxrss))


serve()
