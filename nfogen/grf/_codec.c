/* The per-pixel work on sprites. `pure_codec.py` is its twin, documents each function, and gives the same bytes. */
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_MATCH = 3, MAX_MATCH = 16, MAX_DISTANCE = 2047, MAX_LITERALS = 127, HASH_BITS = 12, MAX_GAP = 2 };
enum { SMALL = 2048, MAX_SIDE = 32767, MAX_UNPACKED = 64 << 20 };

typedef struct { const uint8_t *pixels; Py_ssize_t size; int width, depth; } Sheet;
typedef struct { int32_t x, y, width, height, index_x, index_y, crop; } Cut;
typedef struct { uint8_t *pixels; int width, height, depth, alpha; size_t stride; } Picture;
typedef struct { uint8_t *data; size_t size, chunked_size; int left, top, width, height; } Encoded;

static uint8_t *put_literals(uint8_t *out, const uint8_t *from, size_t count) {
    while (count) {
        size_t run = count < MAX_LITERALS ? count : MAX_LITERALS;
        *out++ = (uint8_t)run;
        memcpy(out, from, run);
        out += run, from += run, count -= run;
    }
    return out;
}

/* Earlier places whose first `key_size` bytes have one hash, nearest first. A place is stored plus BIAS, so that 0,
   "none", is always out of reach. */
enum { BIAS = MAX_DISTANCE + 1, LONG_MATCH = 5, SPARE = 8 };
typedef struct { uint32_t head[1 << HASH_BITS], earlier[BIAS]; } Chains;
typedef struct { size_t length, distance; } Match;

/* It reads eight bytes, which compilers do in one step. */
static inline uint32_t hash(const uint8_t *at, size_t key_size) {
    uint64_t low = at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
    uint64_t high = at[4] | at[5] << 8 | at[6] << 16 | (uint32_t)at[7] << 24;
    return (uint32_t)(((low | high << 32) << (64 - 8 * key_size)) * 0x9E3779B97F4A7C15u >> (64 - HASH_BITS));
}

static inline void chain_up(Chains *chains, size_t key_size, const uint8_t *data, size_t at) {
    uint32_t *head = &chains->head[hash(data + at, key_size)];
    chains->earlier[at % BIAS] = *head;
    *head = (uint32_t)at + BIAS;
}

/* The longest match of `key_size` to `limit` bytes, and the nearest of those. Without one, the distance is 0. */
static inline Match find_match(const Chains *chains, size_t key_size, const uint8_t *data, size_t at, size_t limit) {
    enum { STRIDE = 4 };
    const uint8_t *here = data + at;
    Match best = {key_size - 1, 0};
    if (limit < key_size) return best;
    for (uint32_t seen = chains->head[hash(here, key_size)]; seen > at; seen = chains->earlier[seen % BIAS]) {
        const uint8_t *there = data + (seen - BIAS);
        size_t length = 0;
        if (memcmp(there + best.length - 1, here + best.length - 1, 2)) continue;
        while (length + STRIDE <= limit && !memcmp(there + length, here + length, STRIDE)) length += STRIDE;
        while (length < limit && there[length] == here[length]) length++;
        if (length > best.length) best.length = length, best.distance = (size_t)(here - there);
        if (length == limit) break;
    }
    return best;
}

/* Art has few colours, so the chains of short keys are long. They are searched only where no long match exists.
   `data` has SPARE bytes after its end, for `hash`. */
static uint8_t *pack(uint8_t *data, size_t size, int compress, size_t *packed_size) {
    uint8_t *packed = malloc(size + size / MAX_LITERALS + 2), *out = packed;
    Chains shorts, longs;
    size_t at = 0, pending = 0;
    if (!packed) return NULL;
    memset(data + size, 0, SPARE);
    memset(shorts.head, 0, sizeof shorts.head);
    memset(longs.head, 0, sizeof longs.head);
    while (compress && at + MIN_MATCH <= size) {
        size_t limit = size - at < MAX_MATCH ? size - at : MAX_MATCH, next = at + 1;
        Match match = find_match(&longs, LONG_MATCH, data, at, limit);
        if (limit >= LONG_MATCH) limit = LONG_MATCH - 1;
        if (!match.distance) match = find_match(&shorts, MIN_MATCH, data, at, limit);
        if (match.distance) {
            out = put_literals(out, data + pending, at - pending);
            *out++ = (uint8_t)((32 - match.length) << 3 | match.distance >> 8);
            *out++ = (uint8_t)match.distance;
            pending = next = at + match.length;
        }
        for (; at < next; at++) chain_up(&shorts, MIN_MATCH, data, at), chain_up(&longs, LONG_MATCH, data, at);
    }
    *packed_size = (size_t)(put_literals(out, data + pending, size - pending) - packed);
    return packed;
}

static uint8_t *put_number(uint8_t *out, size_t value, int size) {
    for (int i = 0; i < size; i++) *out++ = (uint8_t)(value >> 8 * i);
    return out;
}

static size_t get_number(const uint8_t *from, int size) {
    size_t value = 0;
    while (size--) value = value << 8 | from[size];
    return value;
}

static int visible(const Picture *picture, int x, int y) {
    return x < picture->width && picture->pixels[y * picture->stride + (size_t)x * picture->depth + picture->alpha];
}

static size_t put_chunks(const Picture *picture, int offset_size, uint8_t *chunked) {
    int field = picture->width > 256 ? 2 : 1, longest = field == 2 ? 0x7FFF : 0x7F;
    uint8_t *out = chunked + (size_t)offset_size * picture->height;
    for (int y = 0; y < picture->height; y++) {
        uint8_t *header = NULL;
        put_number(chunked + (size_t)y * offset_size, (size_t)(out - chunked), offset_size);
        for (int x = 0, end; x < picture->width; x = end) {
            end = x + 1;
            if (!visible(picture, x, y)) continue;
            for (int next = end; next - end <= MAX_GAP && next - x < longest; next++)
                if (visible(picture, next, y)) end = next + 1;
            header = out;
            out = put_number(put_number(out, (size_t)(end - x), field), (size_t)x, field);
            memcpy(out, picture->pixels + y * picture->stride + (size_t)x * picture->depth,
                   (size_t)(end - x) * picture->depth);
            out += (size_t)(end - x) * picture->depth;
        }
        if (!header) header = out, out = put_number(out, 0, 2 * field);
        header[field - 1] |= 0x80;
    }
    return (size_t)(out - chunked);
}

static void crop(Picture *picture, Encoded *encoded) {
    int left = picture->width, right = -1, top = -1, bottom = -1;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (visible(picture, x, y)) {
                if (top < 0) top = y;
                if (x < left) left = x;
                if (x > right) right = x;
                bottom = y;
            }
    if (top < 0) left = right = picture->width - 1, top = bottom = picture->height - 1;
    picture->width = right - left + 1, picture->height = bottom - top + 1;
    for (int y = 0; y < picture->height; y++)
        memmove(picture->pixels + (size_t)y * picture->width * picture->depth,
                picture->pixels + (y + top) * picture->stride + (size_t)left * picture->depth,
                (size_t)picture->width * picture->depth);
    picture->stride = (size_t)picture->width * picture->depth;
    encoded->left = left, encoded->top = top;
}

static void copy_from(const Sheet *sheet, int left, int top, Picture *picture, int channel) {
    for (int y = 0; sheet->depth && y < picture->height; y++) {
        const uint8_t *from = sheet->pixels + ((size_t)(top + y) * sheet->width + left) * sheet->depth;
        uint8_t *to = picture->pixels + y * picture->stride + channel;
        if (sheet->depth == picture->depth)
            memcpy(to, from, picture->stride);
        else if (sheet->depth == 1)
            for (int x = 0; x < picture->width; x++) to[(size_t)x * picture->depth] = from[x];
        else if (sheet->depth == 3)
            for (int x = 0; x < picture->width; x++) memcpy(to + (size_t)x * 4, from + (size_t)x * 3, 3);
        else
            for (int x = 0; x < picture->width; x++) memcpy(to + (size_t)x * 5, from + (size_t)x * 4, 4);
    }
}

static int is_opaque(const Picture *picture) {
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (!visible(picture, x, y)) return 0;
    return 1;
}

/* Leaves `encoded->data` NULL when memory runs out. */
static void encode(const Sheet *colour, const Sheet *index, const Cut *cut, int compress, Encoded *encoded) {
    int depth = colour->depth + index->depth, transparent = colour->depth != 3;
    Picture picture = {NULL, cut->width, cut->height, depth, colour->depth ? 3 : 0, (size_t)cut->width * depth};
    /* A row has at most one chunk for every four pixels, and one more. */
    uint8_t *chunked = malloc((picture.stride + cut->width + 12) * cut->height + SPARE);
    picture.pixels = malloc(picture.stride * cut->height + SPARE);
    if (chunked && picture.pixels) {
        int try_plain;
        copy_from(colour, cut->x, cut->y, &picture, 0);
        copy_from(index, cut->index_x, cut->index_y, &picture, colour->depth);
        if (cut->crop && transparent) crop(&picture, encoded);
        encoded->width = picture.width, encoded->height = picture.height;
        try_plain = colour->depth != 4 || picture.width * picture.height <= SMALL || is_opaque(&picture);
        if (try_plain) encoded->data = pack(picture.pixels, picture.stride * picture.height, compress, &encoded->size);
        if (transparent && (encoded->data || !try_plain)) {
            size_t size, chunked_size = put_chunks(&picture, 2, chunked);
            uint8_t *packed;
            if (chunked_size > 0xFFFF) chunked_size = put_chunks(&picture, 4, chunked);
            packed = pack(chunked, chunked_size, compress, &size);
            if (!packed || !try_plain || size + 4 < encoded->size) {
                free(encoded->data);
                encoded->data = packed, encoded->size = size, encoded->chunked_size = chunked_size;
            } else {
                free(packed);
            }
        }
    }
    free(chunked);
    free(picture.pixels);
}

static int holds(const Sheet *sheet, int x, int y, const Cut *cut) {
    return !sheet->depth || (x >= 0 && y >= 0 && (int64_t)x + cut->width <= sheet->width &&
                             ((int64_t)y + cut->height) * sheet->depth <= sheet->size / sheet->width);
}

static PyObject *fail(const char *message) {
    PyErr_SetString(PyExc_ValueError, message);
    return NULL;
}

static PyObject *encode_cuts(Sheet colour, Sheet index, PyObject *list, int compress) {
    PyObject *result = NULL;
    Py_ssize_t count;
    Cut *cuts;
    Encoded *encoded;
    if ((colour.depth && colour.depth != 3 && colour.depth != 4) || (unsigned)index.depth > 1 ||
        !(colour.depth + index.depth))
        return fail("no such pixel format");
    count = PyList_Size(list);
    cuts = calloc((size_t)count + 1, sizeof *cuts);
    encoded = calloc((size_t)count + 1, sizeof *encoded);
    if (!cuts || !encoded) {
        free(cuts), free(encoded);
        return PyErr_NoMemory();
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        Cut *cut = &cuts[i];
        if (!PyArg_ParseTuple(PyList_GetItem(list, i), "iiiiiip", &cut->x, &cut->y, &cut->width, &cut->height,
                              &cut->index_x, &cut->index_y, &cut->crop))
            goto done;
        if (cut->width < 1 || cut->height < 1 || cut->width > MAX_SIDE || cut->height > MAX_SIDE ||
            (int64_t)cut->width * cut->height * (colour.depth + index.depth) > MAX_UNPACKED ||
            !holds(&colour, cut->x, cut->y, cut) || !holds(&index, cut->index_x, cut->index_y, cut)) {
            fail("a sprite does not fit its sheet");
            goto done;
        }
    }
    Py_BEGIN_ALLOW_THREADS
    for (Py_ssize_t i = 0; i < count; i++) encode(&colour, &index, &cuts[i], compress, &encoded[i]);
    Py_END_ALLOW_THREADS
    result = PyList_New(count);
    for (Py_ssize_t i = 0; result && i < count; i++) {
        Encoded *each = &encoded[i];
        PyObject *item = !each->data ? PyErr_NoMemory()
                                     : Py_BuildValue("iiiiny#", each->left, each->top, each->width, each->height,
                                                     (Py_ssize_t)each->chunked_size, each->data, (Py_ssize_t)each->size);
        if (item) PyList_SetItem(result, i, item);
        else Py_CLEAR(result);
    }
done:
    for (Py_ssize_t i = 0; i < count; i++) free(encoded[i].data);
    free(cuts), free(encoded);
    return result;
}

static PyObject *encode_sheet(PyObject *self, PyObject *args) {
    Sheet colour, index;
    Py_buffer colours, indices;
    PyObject *list, *result;
    int compress;
    if (!PyArg_ParseTuple(args, "(y*ii)(y*ii)O!p", &colours, &colour.width, &colour.depth, &indices, &index.width,
                          &index.depth, &PyList_Type, &list, &compress))
        return NULL;
    colour.pixels = colours.buf, colour.size = colours.len;
    index.pixels = indices.buf, index.size = indices.len;
    result = encode_cuts(colour, index, list, compress);
    PyBuffer_Release(&colours), PyBuffer_Release(&indices);
    return result;
}

static PyObject *unpack(PyObject *self, PyObject *args) {
    const uint8_t *data;
    Py_ssize_t end, at, size, done = 0;
    const char *problem = NULL;
    PyObject *result;
    uint8_t *out;
    if (!PyArg_ParseTuple(args, "y#nn", &data, &end, &at, &size)) return NULL;
    if (at < 0 || size < 0 || size > MAX_UNPACKED) return fail("the unpacked size is out of range");
    if (!(result = PyBytes_FromStringAndSize(NULL, size))) return NULL;
    out = (uint8_t *)PyBytes_AsString(result);
    while (done < size && !problem) {
        int code = at < end ? data[at++] : 0, copies = code >= 0x80;
        Py_ssize_t length = copies ? 32 - (code >> 3) : code ? code : 128;
        if (end - at < (copies ? 1 : length)) {
            problem = "the compressed data is cut short";
        } else if (length > size - done) {
            problem = "the compressed data is too long";
        } else if (copies) {
            Py_ssize_t distance = (code & 7) << 8 | data[at++];
            if (distance > done || !distance) problem = "the compressed data refers to bytes before its start";
            else for (; length--; done++) out[done] = out[done - distance];
        } else {
            memcpy(out + done, data + at, (size_t)length);
            done += length, at += length;
        }
    }
    if (!problem) return Py_BuildValue("Nn", result, at);
    Py_DECREF(result);
    return fail(problem);
}

static PyObject *unchunk(PyObject *self, PyObject *args) {
    const uint8_t *data;
    Py_ssize_t signed_size;
    int width, height, depth, offset_size, field;
    size_t size;
    PyObject *result;
    uint8_t *out;
    if (!PyArg_ParseTuple(args, "y#iiiii", &data, &signed_size, &width, &height, &depth, &offset_size, &field))
        return NULL;
    if ((unsigned)width > 0xFFFF || (unsigned)height > 0xFFFF || (unsigned)depth > 5 ||
        (int64_t)width * height * depth > MAX_UNPACKED || (offset_size != 2 && offset_size != 4) ||
        (field != 1 && field != 2))
        return fail("the unpacked size is out of range");
    size = (size_t)signed_size;
    if (!(result = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)width * height * depth))) return NULL;
    out = memset(PyBytes_AsString(result), 0, (size_t)width * height * depth);
    if ((size_t)height * offset_size > size) goto damaged;
    for (int y = 0; y < height; y++) {
        size_t at = get_number(data + (size_t)y * offset_size, offset_size), last = 0, used = 0;
        while (!last) {
            size_t length, x;
            if (at > size || size - at < 2u * field) goto damaged;
            length = get_number(data + at, field), x = get_number(data + at + field, field);
            last = length & 0x80u << 8 * (field - 1), length ^= last, at += 2u * field;
            used += length ? length : 1;
            if (x + length > (size_t)width || length * depth > size - at || used > (size_t)width + 1) goto damaged;
            memcpy(out + ((size_t)y * width + x) * depth, data + at, length * depth);
            at += length * depth;
        }
    }
    return result;
damaged:
    Py_DECREF(result);
    return fail("a row of the sprite is damaged");
}

static PyObject *split_mask(PyObject *self, PyObject *args) {
    const uint8_t *pixels;
    Py_ssize_t size;
    PyObject *colours, *indices;
    char *colour, *index;
    if (!PyArg_ParseTuple(args, "y#", &pixels, &size)) return NULL;
    if (size % 5) return fail("the pixels are not whole");
    if (!(colours = PyBytes_FromStringAndSize(NULL, size / 5 * 4))) return NULL;
    if (!(indices = PyBytes_FromStringAndSize(NULL, size / 5))) {
        Py_DECREF(colours);
        return NULL;
    }
    colour = PyBytes_AsString(colours), index = PyBytes_AsString(indices);
    for (Py_ssize_t at = 0; at < size; at += 5, colour += 4) {
        memcpy(colour, pixels + at, 4);
        *index++ = (char)pixels[at + 4];
    }
    return Py_BuildValue("NN", colours, indices);
}

static PyObject *paste(PyObject *self, PyObject *args) {
    PyObject *sheet;
    const uint8_t *pixels;
    Py_ssize_t at, stride, size, length, room;
    char *to;
    if (!PyArg_ParseTuple(args, "Ynny#n", &sheet, &at, &stride, &pixels, &size, &length)) return NULL;
    room = PyByteArray_Size(sheet);
    if (at < 0 || length < 1 || stride < length || !size || size % length || at > room || length > room - at ||
        size / length - 1 > (room - at - length) / stride)
        return fail("a sprite does not fit its sheet");
    to = PyByteArray_AsString(sheet) + at;
    for (Py_ssize_t row = 0; row < size / length; row++)
        memcpy(to + row * stride, pixels + row * length, (size_t)length);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"encode_sheet", encode_sheet, METH_VARARGS, NULL},
    {"unpack", unpack, METH_VARARGS, NULL},
    {"unchunk", unchunk, METH_VARARGS, NULL},
    {"split_mask", split_mask, METH_VARARGS, NULL},
    {"paste", paste, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "_codec", NULL, 0, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__codec(void) { return PyModule_Create(&module); }
