#pragma once
#include <stdlib.h>

extern void *memchr(const void *memory, int byte, size_t size);
extern int memcmp(const void *one, const void *other, size_t size);
extern void *memcpy(void *to, const void *from, size_t size);
extern void *memmove(void *to, const void *from, size_t size);
extern void *memset(void *to, int byte, size_t size);
extern size_t strlen(const char *text);
