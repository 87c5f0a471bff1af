#pragma once

#define NULL ((void *)0)
typedef __SIZE_TYPE__ size_t;

extern void *calloc(size_t count, size_t size);
extern void free(void *memory);
extern void *malloc(size_t size);
extern void *realloc(void *memory, size_t size);
