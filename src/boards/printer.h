/* Prints solutions on stdout, in one of the formats of `list`. */
#pragma once

#include "base/error.h"
#include "core/sink.h"

typedef enum { NQ_FORMAT_COLUMNS, NQ_FORMAT_BOARD, NQ_FORMAT_JSON, NQ_FORMAT_SVG } nq_list_format;

/* The names of those. An nq_names. */
const char *nq_list_format_choice(int index);

enum { NQ_PRINTER_BYTES = 1 << 16, NQ_BOARD_ROOM = NQ_MAX_N * (NQ_MAX_N + 3) + 3 + NQ_WRITER_SLACK };

typedef struct {
    nq_list_format format;
    int n;
    uint64_t limit;
    bool one_based;
    bool least_only; /* nq_printer_add passes over solutions that are not the least of their class */

    /* nq_printer_begin sets these two. In each format, all solutions of a board have the same length. */
    nq_writer write;
    size_t solution_bytes;

    uint64_t printed;
    bool has_output;
    int failure; /* an errno */
    size_t size;
    char buffer[NQ_PRINTER_BYTES + NQ_BOARD_ROOM]; /* for a picture, it gathers the columns of all solutions */
} nq_printer;

/* For a printer that is zeroed, but for its first five fields. */
void nq_printer_begin(nq_printer *printer);

/* For a list that has more solutions than one picture may show. */
nq_status nq_fail_picture(nq_error *err);

/* A list comes through one of these two. Both are false at the limit or that of a picture, and once a write has failed.
 * The first is an nq_visitor. The second takes what the printer's writer has written, and prints it at once. */
bool nq_printer_add(const uint8_t *columns, int n, void *printer);
bool nq_printer_add_batch(nq_printer *printer, const nq_batch *batch);

/* Writes the rest. Only a whole list gets JSON's closing bracket, or its picture. A reader that has gone away is no
 * failure. */
nq_status nq_printer_end(nq_printer *printer, bool whole, nq_error *err);
