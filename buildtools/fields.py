"""Lets Python read and write the public fields of native classes, from one table in each unit.

Cython would write a getter, a setter and their wrappers for each field. Those are a fifth of a
unit's C, and differ only in an offset and a type.
"""

from __future__ import annotations

from typing import NamedTuple

KINDS = {
    "int64_t": "TW_INT",
    "uint64_t": "TW_UINT",
    "double": "TW_FLOAT",
    "bint": "TW_BOOL",
    "object": "TW_OBJECT",
    "list": "TW_LIST",
    "dict": "TW_DICT",
}

PROTOTYPES = f"""
#include <stddef.h>
enum tw_kind {{ {", ".join(KINDS.values())}, TW_NATIVE }};
struct tw_field {{
    const char* name;
    PyTypeObject** owner;
    size_t offset;
    enum tw_kind kind;
    PyTypeObject** type;  /* of a native field */
    PyGetSetDef accessors;
}};
extern struct tw_field tw_fields[];
int tw_add_fields(void);
"""

DEFINITIONS = """
static PyObject* get_field(PyObject* self, void* closure) {
    const struct tw_field* field = closure;
    void* slot = (char*)self + field->offset;
    switch (field->kind) {
        case TW_INT: return PyLong_FromLongLong(*(int64_t*)slot);
        case TW_UINT: return PyLong_FromUnsignedLongLong(*(uint64_t*)slot);
        case TW_FLOAT: return PyFloat_FromDouble(*(double*)slot);
        case TW_BOOL: return PyBool_FromLong(*(int*)slot);
        default: return Py_NewRef(*(PyObject**)slot);
    }
}

/* As in compiled code, any number will do, and loses its fraction. */
static int set_integer(uint64_t* slot, PyObject* value, int is_signed) {
    PyNumberMethods* methods = Py_TYPE(value)->tp_as_number;
    PyObject* whole = methods && methods->nb_int ? PyNumber_Long(value) : PyNumber_Index(value);
    if (!whole) return -1;
    uint64_t bits = is_signed ? PyLong_AsLongLong(whole) : PyLong_AsUnsignedLongLong(whole);
    Py_DECREF(whole);
    if (bits == UINT64_MAX && PyErr_Occurred()) return -1;
    *slot = bits;
    return 0;
}

/* Compiled code trusts a field's type, so this check is what keeps it from crashing. */
static int set_object(PyObject** slot, PyObject* value, const struct tw_field* field) {
    int is_native = field->kind == TW_NATIVE;
    PyTypeObject* type = is_native ? *field->type
        : field->kind == TW_LIST ? &PyList_Type
        : field->kind == TW_DICT ? &PyDict_Type : Py_TYPE(value);
    int fits = is_native ? PyObject_TypeCheck(value, type) : Py_IS_TYPE(value, type);
    if (!fits && value != Py_None) {
        const char* given = Py_TYPE(value)->tp_name;
        PyErr_Format(PyExc_TypeError, "expected %s, got %s", type->tp_name, given);
        return -1;
    }
    Py_SETREF(*slot, Py_NewRef(value));
    return 0;
}

static int set_field(PyObject* self, PyObject* value, void* closure) {
    const struct tw_field* field = closure;
    void* slot = (char*)self + field->offset;
    if (!value) {
        PyErr_Format(PyExc_AttributeError, "the field '%s' cannot be deleted", field->name);
        return -1;
    }
    if (field->kind == TW_INT || field->kind == TW_UINT)
        return set_integer(slot, value, field->kind == TW_INT);
    if (field->kind == TW_FLOAT) {
        double number = PyFloat_AsDouble(value);
        if (number == -1 && PyErr_Occurred()) return -1;
        *(double*)slot = number;
    } else if (field->kind == TW_BOOL) {
        int truth = PyObject_IsTrue(value);
        if (truth < 0) return -1;
        *(int*)slot = truth;
    } else {
        return set_object(slot, value, field);
    }
    return 0;
}

int tw_add_fields(void) {
    for (struct tw_field* field = tw_fields; field->name; field++) {
        field->accessors = (PyGetSetDef){field->name, get_field, set_field, NULL, field};
        PyObject* descriptor = PyDescr_NewGetSet(*field->owner, &field->accessors);
        if (!descriptor) return -1;
        PyObject* owner = (PyObject*)*field->owner;
        int status = tw_store_in_type(owner, PyDescr_NAME(descriptor), descriptor);
        Py_DECREF(descriptor);
        if (status) return -1;
    }
    return 0;
}
"""


class Field(NamedTuple):
    owner: str  # the mangled name of its class
    name: str
    c_type: str


def member_name(name: str) -> str:
    """A field's name in its C structure, which no keyword or macro of C has."""
    return f"tw_{name}_"


def table(fields: list[Field], unit_of: dict[str, str]) -> str:
    """The C to go after Cython's own. `unit_of` gives the unit of each mangled name."""

    def cython_name(mangled: str) -> str:
        return "".join(f"{len(part)}{part}_" for part in unit_of[mangled].split(".")) + mangled

    def type_of(mangled: str) -> str:
        return f"&__pyx_mstate_global_static.__pyx_ptype_{cython_name(mangled)}"

    rows = [
        f'{{"{name}", {type_of(owner)}, '
        f"offsetof(struct __pyx_obj_{cython_name(owner)}, {member_name(name)}), "
        f"{KINDS.get(c_type) or f'TW_NATIVE, {type_of(c_type)}'}}},\n"
        for owner, name, c_type in fields
    ]
    return f"\nstruct tw_field tw_fields[] = {{\n{''.join(rows)}{{NULL}}}};\n"
