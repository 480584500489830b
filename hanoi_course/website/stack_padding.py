"""Changes Pyodide's WebAssembly so that Python notices a deep recursion through nested data.

Python judges its depth in C by a stack in WebAssembly's memory. But comparing, showing or freeing
nested data uses little or none of that, and so overflows the browser's own stack first, which ends
Pyodide. Freeing the traceback of a runaway is enough. So each function that such a recursion passes
through gets a wrapper, which takes about half as much from Python's stack as from the browser's.
"""

# For each C function: how many parameters it has, and how many bytes its wrapper takes.
PADDED = {"_Py_Dealloc": (1, 160), "PyObject_RichCompare": (3, 128), "PyObject_Repr": (1, 64)}
IMPORTED_FUNCTIONS = 268  # in the pinned Pyodide. They are numbered before its own.

# From the binary format: https://webassembly.github.io/spec/core/binary/
HEADER_BYTES, FUNCTION_TYPES, EXPORTS, CODE = 8, 3, 7, 10
NO_LOCALS, END, CALL, LOCAL_GET = b"\x00", b"\x0b", b"\x10", b"\x20"
GLOBAL_GET, GLOBAL_SET, CONSTANT, ADD, SUBTRACT = b"\x23", b"\x24", b"\x41", b"\x6a", b"\x6b"


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def number(self) -> int:
        value = shift = 0
        while True:
            byte, self.at = self.data[self.at], self.at + 1
            value, shift = value | (byte & 127) << shift, shift + 7
            if byte < 128:
                return value

    def sized(self) -> bytes:
        size = self.number()
        self.at += size
        return self.data[self.at - size : self.at]


def with_stack_padding(wasm: bytes) -> bytes:
    reader, sections = Reader(wasm[HEADER_BYTES:]), []
    while reader.at < len(reader.data):
        sections.append((reader.number(), reader.sized()))
    types, exports, code = (Reader(dict(sections)[id]) for id in (FUNCTION_TYPES, EXPORTS, CODE))
    kinds = [_number(types.number()) for _ in range(types.number())]
    bodies = [code.sized() for _ in range(code.number())]
    places = {}
    for _ in range(exports.number()):
        name, _kind, index = exports.sized().decode(), exports.number(), exports.number()
        places[name] = index - IMPORTED_FUNCTIONS
    getter = bodies[places["emscripten_stack_get_current"]]
    stack_pointer = getter.removeprefix(NO_LOCALS + GLOBAL_GET).removesuffix(END)
    for name, (parameters, size) in PADDED.items():
        place, moved_to = places[name], IMPORTED_FUNCTIONS + len(bodies)
        kinds.append(kinds[place])
        bodies.append(bodies[place])
        bodies[place] = _wrapper(moved_to, parameters, stack_pointer, size)
    changed = {FUNCTION_TYPES: _vector(kinds), CODE: _vector([*map(_sized, bodies)])}
    parts = (_number(id) + _sized(changed.get(id, content)) for id, content in sections)
    return wasm[:HEADER_BYTES] + b"".join(parts)


def _wrapper(function: int, parameters: int, stack_pointer: bytes, size: int) -> bytes:
    def move(operator: bytes) -> bytes:
        amount = CONSTANT + _number(size)
        return GLOBAL_GET + stack_pointer + amount + operator + GLOBAL_SET + stack_pointer

    arguments = b"".join(LOCAL_GET + _number(index) for index in range(parameters))
    return NO_LOCALS + move(SUBTRACT) + arguments + CALL + _number(function) + move(ADD) + END


def _number(value: int) -> bytes:
    """In LEB128, with the sign bit clear, so that it reads the same signed or unsigned."""
    return bytes([value]) if value < 64 else bytes([value & 127 | 128]) + _number(value >> 7)


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def _vector(items: list[bytes]) -> bytes:
    return _number(len(items)) + b"".join(items)
