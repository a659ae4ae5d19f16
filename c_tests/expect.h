/* Assertions that NDEBUG does not remove. */
#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(...)                                                            \
    do {                                                                       \
        if (!(__VA_ARGS__)) {                                                  \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__);  \
            abort();                                                           \
        }                                                                      \
    } while (0)

#define EXPECT_TEXT(actual, wanted) expect_text(actual, wanted, __FILE__, __LINE__)

static inline void expect_text(const char *actual, const char *wanted, const char *file, int line)
{
    if (strcmp(actual, wanted) != 0) {
        fprintf(stderr, "%s:%d: got \"%s\", not \"%s\"\n", file, line, actual, wanted);
        abort();
    }
}

#endif
