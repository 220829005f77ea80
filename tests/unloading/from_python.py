"""Opens the runtime with ctypes, uses it on a thread that outlives dlclose, and reopens it."""

import ctypes
import sys
import threading
from ctypes import c_char_p, c_void_p

libc = ctypes.CDLL(None)


def call(library: ctypes.CDLL, name: str, *arguments: int | bytes) -> int:
    types = [c_char_p if isinstance(argument, bytes) else c_void_p for argument in arguments]
    return int(ctypes.CFUNCTYPE(c_void_p, *types)((name, library))(*arguments) or 0)


def send(runtime: ctypes.CDLL, receiver: int, name: bytes) -> int:
    return call(runtime, "objc_msgSend", receiver, call(runtime, "sel_registerName", name))


def main() -> None:
    runtime = ctypes.CDLL(sys.argv[1])
    root = call(runtime, "objc_getClass", b"NSObject")
    made = call(runtime, "objc_allocateClassPair", root, b"FromPython", 0)
    call(runtime, "objc_registerClassPair", made)
    used, closed = threading.Event(), threading.Event()

    def leave_object_in_pool() -> None:
        send(runtime, send(runtime, made, b"new"), b"autorelease")
        used.set()
        closed.wait()

    thread = threading.Thread(target=leave_object_in_pool)
    thread.start()
    used.wait()
    print("dlclose gives", libc.dlclose(c_void_p(runtime._handle)))
    closed.set()
    thread.join()

    runtime = ctypes.CDLL(sys.argv[1])
    print("the class is still there:", call(runtime, "objc_getClass", b"FromPython") == made)
    print(
        "a new instance has a count of", send(runtime, send(runtime, made, b"new"), b"retainCount")
    )


main()
