/* NML's commonest tokens, several times as fast as from `lexer.py`. Every other token is left to that file. */
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdint.h>

enum { ASCII = 128, MAX_DECIMAL_DIGITS = 9, MAX_HEX_DIGITS = 7 }; /* Longer numbers may not fit in 31 bits. */
enum { LONGEST_SYMBOL = 3 };

/* A class of tokens, and the attribute that holds a token's content. */
typedef struct { PyObject *type, *attribute; } Class;

typedef struct {
    PyObject *source, *marks, *symbols, *types, *other, *words, *at_attribute, *type_attribute;
    Class name, number, string, fixed;
    const Py_UCS4 *text; /* It ends with a zero, so one character past any other may be read. */
    Py_ssize_t size;
} Lexer;

static int is_digit(Py_UCS4 c) { return c >= '0' && c <= '9'; }
static int is_letter(Py_UCS4 c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }
static int is_word(Py_UCS4 c) { return is_letter(c) || is_digit(c); }

static int digit_value(Py_UCS4 c) {
    return is_digit(c) ? (int)c - '0' : (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (int)(c | 0x20) - 'a' + 10 : 16;
}

static Py_ssize_t after_blank(const Lexer *lexer, Py_ssize_t at) {
    const Py_UCS4 *text = lexer->text;
    for (;;) {
        Py_ssize_t end = at + 2;
        if (text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r')) {
            at++;
        } else if (text[at] == '/' && text[at + 1] == '/') {
            while (at < lexer->size && text[at] != '\n') at++;
        } else if (text[at] == '/' && text[at + 1] == '*') {
            while (end < lexer->size && !(text[end] == '*' && text[end + 1] == '/')) end++;
            if (end == lexer->size) return at;
            at = end + 2;
        } else {
            return at;
        }
    }
}

/* A new token, without a call of its `__init__`. It takes over `content`, which may be NULL after an error. */
static PyObject *make(const Lexer *lexer, Class class, PyObject *content, Py_ssize_t at) {
    PyObject *offset = content ? PyLong_FromSsize_t(at) : NULL;
    PyObject *token = offset ? PyType_GenericAlloc((PyTypeObject *)class.type, 0) : NULL;
    if (token && PyObject_SetAttr(token, class.attribute, content)) Py_CLEAR(token);
    if (token && PyObject_SetAttr(token, lexer->at_attribute, offset)) Py_CLEAR(token);
    Py_CLEAR(content);
    Py_CLEAR(offset);
    return token;
}

/* Each `read_` function gives the token at `at`, and sets `end`. NULL with no error leaves the token to Python. */

static PyObject *read_word(const Lexer *lexer, Py_ssize_t at, Py_ssize_t *end) {
    const Py_UCS4 *text = lexer->text;
    PyObject *word, *known, *type, *token;
    for (*end = at + 1; is_letter(text[at]) && is_word(text[*end]);) ++*end;
    /* It may be the start of a unit, or of a `raw` block. */
    if (text[*end] == '/' || text[*end] == '%') return NULL;
    if (*end - at == 3 && text[at] == 'r' && text[at + 1] == 'a' && text[at + 2] == 'w') return NULL;
    if (!(word = PyUnicode_Substring(lexer->source, at, *end))) return NULL;
    /* Equal names share one string, which saves memory and makes each later search for them quicker. */
    if ((known = PyDict_GetItem(lexer->words, word))) {
        Py_DECREF(word);
        Py_INCREF(known);
        word = known;
    } else if (PyDict_SetItem(lexer->words, word, word)) {
        Py_DECREF(word);
        return NULL;
    }
    if (!(type = PyDict_GetItem(lexer->types, word))) return make(lexer, lexer->name, word, at);
    token = make(lexer, lexer->fixed, word, at);
    if (token && PyObject_SetAttr(token, lexer->type_attribute, type)) Py_CLEAR(token);
    return token;
}

static PyObject *read_number(const Lexer *lexer, Py_ssize_t at, Py_ssize_t *end) {
    const Py_UCS4 *text = lexer->text;
    int is_hex = text[at] == '0' && (text[at + 1] == 'x' || text[at + 1] == 'X'), base = is_hex ? 16 : 10;
    Py_ssize_t first = is_hex ? at + 2 : at, value = 0;
    for (*end = first; digit_value(text[*end]) < base; ++*end) {
        if (*end - first == (is_hex ? MAX_HEX_DIGITS : MAX_DECIMAL_DIGITS)) return NULL;
        value = value * base + digit_value(text[*end]);
    }
    if (*end == first || (text[*end] == '.' && is_digit(text[*end + 1]))) return NULL;
    return make(lexer, lexer->number, PyLong_FromSsize_t(value), at);
}

static PyObject *read_string(const Lexer *lexer, Py_ssize_t at, Py_ssize_t *end) {
    const Py_UCS4 *text = lexer->text;
    for (*end = at + 1; text[*end] != '"'; ++*end)
        if (!text[*end] || text[*end] == '\\' || text[*end] >= ASCII) return NULL;
    ++*end;
    return make(lexer, lexer->string, PyUnicode_Substring(lexer->source, at + 1, *end - 1), at);
}

static PyObject *read_symbol(const Lexer *lexer, Py_ssize_t at, Py_ssize_t *end) {
    if (lexer->text[at] == '/' && lexer->text[at + 1] == '*') return NULL; /* A comment that never ends. */
    for (*end = at + LONGEST_SYMBOL < lexer->size ? at + LONGEST_SYMBOL : lexer->size; *end > at; --*end) {
        PyObject *token, *text = PyUnicode_Substring(lexer->source, at, *end);
        if (!text) return NULL;
        token = PyDict_GetItem(lexer->symbols, text);
        Py_DECREF(text);
        if (token) {
            Py_INCREF(token);
            return token;
        }
    }
    return NULL;
}

static PyObject *read_mark(const Lexer *lexer, Py_ssize_t at, Py_ssize_t *end) {
    PyObject *token = lexer->text[at] < ASCII ? PyList_GetItem(lexer->marks, lexer->text[at]) : NULL;
    if (!token) return NULL;
    if (token == Py_None) return read_symbol(lexer, at, end);
    *end = at + 1;
    Py_INCREF(token);
    return token;
}

/* Gives None at the end of the text. */
static PyObject *read_token(const Lexer *lexer, Py_ssize_t at, Py_ssize_t *end) {
    Py_UCS4 first = lexer->text[at];
    PyObject *answer, *token = is_letter(first) || first == '[' || first == '-' ? read_word(lexer, at, end)
                               : is_digit(first)                                ? read_number(lexer, at, end)
                               : first == '"'                                   ? read_string(lexer, at, end)
                                                                                : read_mark(lexer, at, end);
    if (token || PyErr_Occurred()) return token;
    if (!(answer = PyObject_CallFunction(lexer->other, "i", (int)at))) return NULL;
    if (PyArg_ParseTuple(answer, "On", &token, end)) Py_INCREF(token);
    else token = NULL;
    Py_DECREF(answer);
    return token;
}

static PyObject *read_all(const Lexer *lexer) {
    PyObject *tokens = PyList_New(0);
    for (Py_ssize_t at = 0; tokens && at >= 0 && at < lexer->size;) {
        PyObject *token = read_token(lexer, after_blank(lexer, at), &at);
        if (!token || (token != Py_None && PyList_Append(tokens, token))) Py_CLEAR(tokens);
        Py_CLEAR(token);
    }
    return tokens;
}

static PyObject *scan(PyObject *self, PyObject *args) {
    Lexer lexer;
    Py_UCS4 *text;
    PyObject *tokens;
    if (!PyArg_ParseTuple(args, "UO!OOO(OU)(OU)(OU)(OU)UU", &lexer.source, &PyList_Type, &lexer.marks, &lexer.symbols,
                          &lexer.types, &lexer.other, &lexer.name.type, &lexer.name.attribute, &lexer.number.type,
                          &lexer.number.attribute, &lexer.string.type, &lexer.string.attribute, &lexer.fixed.type,
                          &lexer.fixed.attribute, &lexer.at_attribute, &lexer.type_attribute))
        return NULL;
    if (!(text = PyUnicode_AsUCS4Copy(lexer.source))) return NULL;
    lexer.text = text, lexer.size = PyUnicode_GetLength(lexer.source), lexer.words = PyDict_New();
    tokens = lexer.words ? read_all(&lexer) : NULL;
    Py_CLEAR(lexer.words);
    PyMem_Free(text);
    return tokens;
}

static PyMethodDef methods[] = {{"scan", scan, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "_lexer", NULL, 0, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__lexer(void) { return PyModule_Create(&module); }
