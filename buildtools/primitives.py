"""The C side of `tickwright.engine.native`: its types, and its one-instruction functions."""

MODULE = "tickwright.engine.native"

SCALARS = {"int": "int64_t", "float": "double", "bool": "bint", "UInt64": "uint64_t"}
ARRAYS = {
    "Int8s": "int8_t",
    "UInt8s": "uint8_t",
    "UInt16s": "uint16_t",
    "Int32s": "int32_t",
    "UInt32s": "uint32_t",
    "Int64s": "int64_t",
    "Float32s": "float",
    "Float64s": "double",
}
MATHS = ["sqrt", "sin", "cos", "atan2", "exp", "log", "fabs", "isfinite", "isnan"]
FUNCTIONS = [
    "before_python",
    "check_signals",
    "count_bits",
    "highest_bit",
    "leading_zeros",
    "lowest_bit",
    "whole",
    "single",
    "small",
    "small_of_three",
    "thread_id",
    "truncate",
    "unlikely",
    *(f"as_{name.lower()}" for name in ARRAYS),
]
INTEGERS = (
    "from libc.stdint cimport int8_t, uint8_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t"
)

_COMMON = f"""
{INTEGERS}
from cpython.buffer cimport PyObject_GetBuffer, PyBuffer_Release, PyBUF_C_CONTIGUOUS

cdef extern from *:
    '''
    /* Count references as the stable ABI of 3.11 does, which these versions support: their own
       way tests for immortal objects, and stalls the processor by writing half of a count. */
    #if PY_VERSION_HEX >= 0x030C0000 && PY_VERSION_HEX < 0x030E0000 && !defined(Py_GIL_DISABLED)
    static inline void let_go(PyObject* object) {{
        if (--object->ob_refcnt == 0) _Py_Dealloc(object);
    }}
    static inline void let_go_if_any(PyObject* object) {{
        if (object) let_go(object);
    }}
    #undef Py_XDECREF
    #define Py_XDECREF(object) let_go_if_any((PyObject*)(object))
    #undef Py_INCREF
    #undef Py_DECREF
    #define Py_INCREF(object) ((void)++((PyObject*)(object))->ob_refcnt)
    #define Py_DECREF(object) let_go((PyObject*)(object))
    #endif
    /* Keeps the paths of errors out of the way of the others. */
    #ifdef __GNUC__
    static void __Pyx_AddTraceback(const char*, int, int, const char*)
        __attribute__((cold, noinline));
    PyAPI_FUNC(PyObject*) PyErr_Occurred(void) __attribute__((cold));
    #endif

    /* `before_python` borrows the interpreter's hook for evaluating frames (PEP 523) until the
       first frame. Its state is private to the module that calls it. */
    static PyObject* hook_function;
    static PyThreadState* hook_thread;
    static _PyFrameEvalFunction hook_displaced;
    static PyObject* hook_frame(
        PyThreadState* thread, struct _PyInterpreterFrame* frame, int thrown
    ) {{
        if (thread == hook_thread && hook_function) {{
            PyObject *function = hook_function, *type, *value, *traceback;
            hook_function = NULL;
            _PyInterpreterState_SetEvalFrameFunc(thread->interp, hook_displaced);
            PyErr_Fetch(&type, &value, &traceback);
            Py_XDECREF(PyObject_CallNoArgs(function));
            PyErr_Restore(type, value, traceback);
        }}
        return hook_displaced(thread, frame, thrown);
    }}
    static inline void before_python(PyObject* function) {{
        if (function != Py_None) {{
            hook_function = function;
            hook_thread = PyThreadState_Get();
            hook_displaced = _PyInterpreterState_GetEvalFrameFunc(hook_thread->interp);
            _PyInterpreterState_SetEvalFrameFunc(hook_thread->interp, hook_frame);
        }} else if (hook_function) {{
            hook_function = NULL;
            _PyInterpreterState_SetEvalFrameFunc(hook_thread->interp, hook_displaced);
        }}
    }}
    /* Sets off that hook, whichever module it belongs to, by evaluating a frame. */
    static inline int enter_python(void) {{
        static PyObject *code, *names;
        PyInterpreterState* interpreter = PyInterpreterState_Get();
        if (_PyInterpreterState_GetEvalFrameFunc(interpreter) == _PyEval_EvalFrameDefault) return 0;
        if (!names && !(names = PyDict_New())) return -1;
        if (!code && !(code = Py_CompileString("0", "<native>", Py_eval_input))) return -1;
        PyObject* result = PyEval_EvalCode(code, names, names);
        Py_XDECREF(result);
        return result ? 0 : -1;
    }}
    '''
    bint unlikely(bint) noexcept nogil
    void before_python(object) noexcept
    int enter_python() except -1
    int64_t thread_id "PyThread_get_thread_ident" () noexcept
    int check_signals "PyErr_CheckSignals" () except -1
    int64_t whole "PyLong_AsLongLong" (object) except? -1
    Py_ssize_t tuple_size "PyTuple_GET_SIZE" (object) noexcept
    void* tuple_item "PyTuple_GET_ITEM" (object, Py_ssize_t) noexcept
    long long PyLong_AsLongLongAndOverflow(object, int*) noexcept
    bint is_compact "__Pyx_PyLong_IsCompact" (object) noexcept
    int64_t compact_value "__Pyx_PyLong_CompactValue" (object) noexcept
    int count_bits "__builtin_popcountll" (unsigned long long) noexcept nogil
    int leading_zeros "__builtin_clzll" (unsigned long long) noexcept nogil
    int lowest_bit "__builtin_ctzll" (unsigned long long) noexcept nogil

cdef inline int64_t small(object value, int64_t bound) noexcept:
    cdef int overflow = 0
    cdef int64_t number
    if type(value) is not int:
        return bound
    if is_compact(value):
        number = compact_value(value)
    else:
        number = PyLong_AsLongLongAndOverflow(value, &overflow)
    return number if not overflow and -bound < number < bound else bound

cdef inline int64_t small_of_three(object value, int index, int64_t bound) noexcept:
    if type(value) is not tuple or tuple_size(value) != 3:
        return bound
    return small(<object>tuple_item(value, index), bound)

cdef inline object before_text(object value):
    if type(value) is not str:
        enter_python()
    return value

cdef inline str before_format():
    enter_python()
    return ""

cdef inline int64_t highest_bit(uint64_t mask) noexcept nogil:
    return 63 ^ leading_zeros(mask)

cdef inline double single(double value) noexcept nogil:
    return <float>value

cdef inline int64_t truncate(double value) noexcept nogil:
    return <int64_t>value

cdef inline void* address(object array, Py_ssize_t itemsize) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* start = view.buf
    cdef bint fits = view.itemsize == itemsize
    PyBuffer_Release(&view)
    if not fits:
        raise TypeError("the array's items have the wrong size")
    return start
"""
_POINTER = """
ctypedef {item}* {name}
cdef inline {name} as_{lower}(object array) except? NULL:
    return <{name}>address(array, sizeof({item}))
"""
_VIEW = """
ctypedef {item}[::1] {name}
cdef inline {name} as_{lower}(object array):
    return (array if array.flags.writeable else array.copy()).reshape(-1)
"""


def declarations(checked: bool) -> str:
    """Arrays are bare pointers, or in a checked build views that know their bounds."""
    template = _VIEW if checked else _POINTER
    return _COMMON + "".join(
        template.format(name=name, lower=name.lower(), item=item) for name, item in ARRAYS.items()
    )
