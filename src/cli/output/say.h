/* The basics of all printing: messages on stderr, and names that are safe to show. Results go to stdout, and
 * everything else to stderr. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "schedule/ranges.h"

/* One line on stderr, after the program's name. It first wipes a status line. Control characters become '?', as a
 * message may quote any file. */
void nq_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Replaces the terminal's last line. An empty text wipes it. */
void nq_say_status(const char *text);

/* A name with '?' for each control character, so that it is safe to print. */
nq_path nq_shown_path(const char *path);

/* "2,5-9" on stdout, which is the form that sbatch --array takes. */
void nq_print_numbers(const nq_ranges *numbers);

/* Flushes stdout, and fails if anything could not be written. */
nq_status nq_flush_results(nq_error *err);
