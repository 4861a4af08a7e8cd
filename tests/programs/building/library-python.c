// An extension is profiled inside an interpreter that knows nothing of profpass, in its threads
// too.
// clang-format off
// RUN: %fresh
// RUN: profcc -O2 -shared $(pkg-config --cflags python3) %s %S/Inputs/work.c -o example.so
// RUN: echo 'import example, threading' > use.py
// RUN: echo 'def work(): assert sum(map(example.visit, range(10))) == 285' >> use.py
// RUN: echo 'thread = threading.Thread(target=work); thread.start(); work(); thread.join()' >> use.py
// RUN: expect-in-every-mode /usr/bin/python3 call_visit=20 visit=20 square=20 PyInit_example=1 -- use.py
// clang-format on
#include <Python.h>

#include "Inputs/work.h"

static PyObject *call_visit(PyObject *module, PyObject *value)
{
    return PyLong_FromLong(visit(PyLong_AsLong(value)));
}

PyMODINIT_FUNC PyInit_example(void)
{
    static PyMethodDef methods[] = {{"visit", call_visit, METH_O, NULL}, {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "example", NULL, -1, methods};
    return PyModule_Create(&module);
}
