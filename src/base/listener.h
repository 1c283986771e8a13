/* A callback for notes and warnings, through which code that must not print can tell the user something. */
#pragma once

#include <stdbool.h>

/* Zeroed, it hears nothing. A warning says that something is amiss, and a note only what is going on. */
typedef struct {
    void (*hear)(void *context, bool warning, const char *sentence);
    void *context;
} nq_listener;

void nq_tell(const nq_listener *listener, bool warning, const char *format, ...) __attribute__((format(printf, 3, 4)));

#define nq_note(listener, ...) nq_tell(listener, false, __VA_ARGS__)
#define nq_warn(listener, ...) nq_tell(listener, true, __VA_ARGS__)
