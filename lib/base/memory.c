#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void (*memory_exhausted)(void) = abort;

void *check_allocation(void *block) {
    if (!block) {
        memory_exhausted();
        abort();
    }
    return block;
}

void *allocate(size_t count, size_t size) {
    return check_allocation(calloc(MAX(count, 1), MAX(size, 1)));
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    *capacity = MAX(MAX(needed, 16), *capacity * 2);
    return check_allocation(reallocarray(items, *capacity, size));
}

void *duplicate(const void *bytes, size_t size) {
    char *copy = allocate(size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *duplicate_string(const char *string) {
    return duplicate(string, strlen(string));
}
