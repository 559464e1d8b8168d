"""The C that lets one extension module stand for many: their globals, names and tracebacks."""

from __future__ import annotations

import json
import re
from pathlib import Path

from buildtools import fields
from buildtools.listing import Position
from buildtools.sources import MANGLED

SOURCE = """from __future__ import annotations
import cython
add_fields()
def set_class_attribute(owner, name, value):
    store_in_type(owner, name, value)"""

DECLARATIONS = """cdef extern from *:
    object load_global "tw_load_global" (int module, object name)
    int add_fields "tw_add_fields" () except -1
    dict module_globals "tw_module_globals" (int module)
    int store_in_type "tw_store_in_type" (object owner, object name, object value) except -1"""

FIRST_MACRO = "#define __PYX_ERR("  # Cython's, between its settings and its code
# A staged position is one int: the file's place in Cython's table times this, plus the line.
FILE_STRIDE = 1_000_000

_PROTOTYPES = f"""
PyObject* tw_load_global(int module, PyObject* name);
PyObject* tw_module_globals(int module);
int tw_store_in_type(PyObject* owner, PyObject* name, PyObject* value);
void tw_add_traceback(const char* function, int position) TW_COLD;
{fields.PROTOTYPES}
#undef __PYX_MARK_ERR_POS
#define __PYX_MARK_ERR_POS(file, line) {{ __pyx_lineno = file * {FILE_STRIDE} + line; }}
"""

_DEFINITIONS = """
static PyObject* namespaces[sizeof modules / sizeof *modules];

static PyObject* namespace_of(int module) {
    if (!namespaces[module]) {
        PyObject* imported = PyImport_ImportModule(modules[module]);  /* kept for good */
        if (imported) namespaces[module] = PyModule_GetDict(imported);
    }
    return namespaces[module];
}

PyObject* tw_module_globals(int module) {
    return Py_XNewRef(namespace_of(module));
}

static PyObject* look_up(PyObject* globals, PyObject* name) {
#if PY_VERSION_HEX < 0x030C0000
    /* Each change of any dict takes a new version. Names are constants, so their addresses last. */
    static struct Entry { uint64_t version; PyObject *name, *value; } cache[256];
    struct Entry* entry = &cache[((uintptr_t)name >> 4) % 256];
    uint64_t version = ((PyDictObject*)globals)->ma_version_tag;
    if (entry->version != version || entry->name != name)
        *entry = (struct Entry){version, name, PyDict_GetItemWithError(globals, name)};
    return entry->value;
#else
    return PyDict_GetItemWithError(globals, name);
#endif
}

PyObject* tw_load_global(int module, PyObject* name) {
    PyObject* globals = namespace_of(module);
    PyObject* value = globals ? look_up(globals, name) : NULL;
    if (!value && !PyErr_Occurred())
        PyErr_Format(PyExc_NameError, "name '%U' is not defined", name);
    return Py_XNewRef(value);
}

int tw_store_in_type(PyObject* owner, PyObject* name, PyObject* value) {
    int status = PyDict_SetItem(((PyTypeObject*)owner)->tp_dict, name, value);
    PyType_Modified((PyTypeObject*)owner);
    return status;
}

static int compare(const void* position, const void* entry) {
    return *(const int*)position - *(const int*)entry;
}

/* A path is known only at run time, because the package may be installed anywhere. */
static PyCodeObject* code_at(const char* file, const char* function, int line) {
    static PyObject* root;
    if (!root) {
        PyObject* loader = PyImport_ImportModule("tickwright._loader");
        root = loader ? PyObject_GetAttrString(loader, "ROOT") : NULL;
        Py_XDECREF(loader);
    }
    PyObject* path = root ? PyUnicode_FromFormat("%U%s", root, file) : NULL;
    PyObject* bytes = path ? PyUnicode_EncodeFSDefault(path) : NULL;
    PyCodeObject* code = bytes ? PyCode_NewEmpty(PyBytes_AS_STRING(bytes), function, line) : NULL;
    Py_XDECREF(path);
    Py_XDECREF(bytes);
    return code;
}

void tw_add_traceback(const char* function, int position) {
    const int* entry = bsearch(
        &position, source_map, sizeof source_map / sizeof *source_map, sizeof *source_map, compare);
    if (!entry) return;  /* the line is the build's own */
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyObject* globals = PyDict_New();
    PyCodeObject* code = globals ? code_at(files[entry[1]], function, entry[2]) : NULL;
    PyFrameObject* frame = code ? PyFrame_New(PyThreadState_Get(), code, globals, NULL) : NULL;
    PyErr_Restore(type, value, traceback);
    if (frame) PyTraceBack_Here(frame);
    Py_XDECREF(frame);
    Py_XDECREF(code);
    Py_XDECREF(globals);
}
"""

# Where Cython writes a name for people to read. Units still find each other's by the mangled one.
_SHOWN_NAME = re.compile(
    r'(static PyMethodDef \w+ = \{|__Pyx_(?:Raise|Reject|Parse|CheckKeyword)\w+\([^"\n]*)'
    rf'"(\w+?){MANGLED}"'
)


def patch(c_source: str, unit: str, suffixes: dict[str, str]) -> str:
    """Gives Cython's output the source's names and lines.

    `suffixes` maps each module's mangling of the empty name to the module.
    """
    package = re.escape(unit.rpartition(".")[0])
    qualified = re.compile(rf'"{package}\._\w+\.(?:"")?(\w+?)({MANGLED})([\w.]*)"')
    c_source = qualified.sub(lambda m: f'"{suffixes[m[2]]}.{m[1]}{m[3]}"', c_source)
    c_source = _SHOWN_NAME.sub(r'\1"\2"', c_source)
    c_source = re.sub(
        r'__Pyx_AddTraceback\(("[^"]*"), __pyx_clineno, __pyx_lineno, __pyx_filename\)',
        r"tw_add_traceback(\1, __pyx_lineno)",
        c_source,
    )
    return c_source.replace(FIRST_MACRO, _PROTOTYPES + FIRST_MACRO, 1)


def staged_files(c_source: str) -> list[str]:
    """Cython's table of the files that it read."""
    table = c_source.partition("const __pyx_f[] = {")[2].partition("};")[0]
    return re.findall(r'"(.*)"', table)


def error_positions(c_source: str) -> set[int]:
    """The staged positions at which a piece of C can report an error."""
    found = re.findall(r"__PYX_ERR\((\d+), (\d+),", c_source)
    return {int(file) * FILE_STRIDE + int(line) for file, line in found}


def support_source(modules: list[str], source_map: dict[int, Position]) -> str:
    """A small file of its own, so that moving a line does not compile the large one again."""
    files: dict[Path, int] = {}
    entries = [
        f"{{{position}, {files.setdefault(path, len(files))}, {line}}}"
        for position, (path, line) in sorted(source_map.items())
    ]
    paths = ", ".join(json.dumps(str(Path("/", *path.parts[1:]))) for path in files)
    return (
        "#include <Python.h>\n#include <frameobject.h>\n"
        f"static const char* const modules[] = {{{', '.join(map(json.dumps, modules))}}};\n"
        f"static const char* const files[] = {{{paths}}};\n"
        f"static const int source_map[][3] = {{{','.join(entries)}}};\n{_DEFINITIONS}"
        f"{fields.PROTOTYPES}{fields.DEFINITIONS}"
    )
