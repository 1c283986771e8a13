/* Lets each test register itself with CUnit, in the suite named after its file. */
#pragma once

#include <CUnit/Basic.h>

#include "os/files.h"

void register_test(const char *file, const char *name, CU_TestFunc function);

#define TEST(name)                                                 \
    static void name(void);                                        \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        register_test(__FILE__, #name, name);                      \
    }                                                              \
    static void name(void)

/* Ends the test unless the condition holds. */
#define REQUIRE(condition)                                                             \
    do {                                                                               \
        bool holds_ = condition;                                                       \
        CU_assertImplementation(holds_, __LINE__, #condition, __FILE__, "", CU_FALSE); \
        if (!holds_)                                                                   \
            return;                                                                    \
    } while (0)

/* A new empty directory, which goes when the tests end. */
nq_path scratch_directory(void);

/* Replaces a file, making its directory if need be. */
void put_file(const char *directory, const char *name, const void *data, size_t bytes);

bool exists(const char *directory, const char *name);

uint64_t file_bytes(const char *path);

/* As cp -r FROM/. TO does. */
void copy_over(const char *from, const char *to);

/* A scratch directory with all that this one holds. */
nq_path copy_directory(const char *original);
void remove_directory(const char *path);
