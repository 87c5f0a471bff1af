/* The part of Python 3.11's stable ABI that nfogen's extensions use, for a build that has no headers of the system.
   That ABI never changes, so these declarations hold for every later Python. */
#pragma once
#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#define PyAPI __declspec(dllimport) extern
#define PyMODINIT_FUNC __declspec(dllexport) PyObject *
#else
#define PyAPI extern
#define PyMODINIT_FUNC __attribute__((visibility("default"))) PyObject *
#endif

typedef __PTRDIFF_TYPE__ Py_ssize_t;
typedef struct _typeobject PyTypeObject;
typedef struct _ts PyThreadState;
typedef struct { Py_ssize_t ob_refcnt; PyTypeObject *ob_type; } PyObject;

/* Objects */
PyAPI PyObject _Py_NoneStruct;
PyAPI void _Py_Dealloc(PyObject *);
PyAPI int PyObject_SetAttr(PyObject *, PyObject *, PyObject *);
PyAPI PyObject *PyType_GenericAlloc(PyTypeObject *, Py_ssize_t);
PyAPI void PyMem_Free(void *);
static inline void Py_INCREF(PyObject *object) { object->ob_refcnt++; }
static inline void Py_DECREF(PyObject *object) { if (!--object->ob_refcnt) _Py_Dealloc(object); }
#define Py_CLEAR(name) do { PyObject *old = name; name = NULL; if (old) Py_DECREF(old); } while (0)
#define Py_None (&_Py_NoneStruct)
#define Py_RETURN_NONE return Py_INCREF(Py_None), Py_None

/* Modules */
typedef PyObject *(*PyCFunction)(PyObject *, PyObject *);
typedef struct { const char *ml_name; PyCFunction ml_meth; int ml_flags; const char *ml_doc; } PyMethodDef;
typedef struct PyModuleDef {
    struct { PyObject ob_base; void *m_init; Py_ssize_t m_index; PyObject *m_copy; } m_base;
    const char *m_name, *m_doc;
    Py_ssize_t m_size;
    PyMethodDef *m_methods;
    void *m_slots, *m_traverse, *m_clear, *m_free;
} PyModuleDef;
PyAPI PyObject *PyModule_Create2(PyModuleDef *, int abi_version);
#define METH_VARARGS 1
#define PyModuleDef_HEAD_INIT {{1, NULL}, NULL, 0, NULL}
#define PyModule_Create(module) PyModule_Create2(module, 3)

/* Arguments and results. The size of a `#` is a `Py_ssize_t`, as with PY_SSIZE_T_CLEAN. */
PyAPI int _PyArg_ParseTuple_SizeT(PyObject *, const char *, ...);
PyAPI PyObject *_Py_BuildValue_SizeT(const char *, ...);
PyAPI PyObject *_PyObject_CallFunction_SizeT(PyObject *, const char *, ...);
#define PyObject_CallFunction _PyObject_CallFunction_SizeT
#define PyArg_ParseTuple _PyArg_ParseTuple_SizeT
#define Py_BuildValue _Py_BuildValue_SizeT

/* Errors */
PyAPI PyObject *PyExc_ValueError;
PyAPI PyObject *PyErr_NoMemory(void);
PyAPI PyObject *PyErr_Occurred(void);
PyAPI void PyErr_SetString(PyObject *, const char *);

/* Threads */
PyAPI PyThreadState *PyEval_SaveThread(void);
PyAPI void PyEval_RestoreThread(PyThreadState *);
#define Py_BEGIN_ALLOW_THREADS { PyThreadState *saved_thread = PyEval_SaveThread();
#define Py_END_ALLOW_THREADS PyEval_RestoreThread(saved_thread); }

/* Bytes */
typedef struct {
    void *buf;
    PyObject *obj;
    Py_ssize_t len, itemsize;
    int readonly, ndim;
    char *format;
    Py_ssize_t *shape, *strides, *suboffsets;
    void *internal;
} Py_buffer;
PyAPI void PyBuffer_Release(Py_buffer *);
PyAPI char *PyByteArray_AsString(PyObject *);
PyAPI Py_ssize_t PyByteArray_Size(PyObject *);
PyAPI char *PyBytes_AsString(PyObject *);
PyAPI PyObject *PyBytes_FromStringAndSize(const char *, Py_ssize_t);

/* Numbers and text */
typedef uint32_t Py_UCS4;
PyAPI PyObject *PyLong_FromSsize_t(Py_ssize_t);
PyAPI Py_UCS4 *PyUnicode_AsUCS4Copy(PyObject *);
PyAPI Py_ssize_t PyUnicode_GetLength(PyObject *);
PyAPI PyObject *PyUnicode_Substring(PyObject *, Py_ssize_t, Py_ssize_t);

/* Dictionaries and lists */
PyAPI PyObject *PyDict_GetItem(PyObject *, PyObject *);
PyAPI PyObject *PyDict_New(void);
PyAPI int PyDict_SetItem(PyObject *, PyObject *, PyObject *);
PyAPI PyTypeObject PyList_Type;
PyAPI int PyList_Append(PyObject *, PyObject *);
PyAPI PyObject *PyList_GetItem(PyObject *, Py_ssize_t);
PyAPI PyObject *PyList_New(Py_ssize_t);
PyAPI int PyList_SetItem(PyObject *, Py_ssize_t, PyObject *);
PyAPI Py_ssize_t PyList_Size(PyObject *);
