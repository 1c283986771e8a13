/* Everything that the program prints, apart from lists. Results go to stdout and the rest to stderr. */
#pragma once

#include "os/json.h"

/* One line on stderr, after the program's name. It first wipes a status line. */
void nq_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Replaces the terminal's last line. An empty text wipes it. */
void nq_say_status(const char *text);

/* Flushes stdout, and fails if anything could not be written. */
nq_status nq_flush_results(nq_error *err);

/* Prints a value on one line of stdout and flushes it. Takes the reference; NULL means out of memory. */
nq_status nq_print_json(json_t *value, nq_error *err);

static inline const char *nq_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Rounded down to a tenth, so that only the whole is 100. */
static inline double nq_percent(uint64_t part, uint64_t whole)
{
    return part >= whole ? 100 : (double)(int)(1000 * (double)part / (double)whole) / 10;
}
