/* Prints solutions on stdout, in one of the formats of `list`. */
#pragma once

#include "base/error.h"

typedef enum { NQ_FORMAT_COLUMNS, NQ_FORMAT_BOARD, NQ_FORMAT_JSON, NQ_FORMAT_SVG } nq_list_format;

/* The names of those. An nq_names. */
const char *nq_list_format_choice(int index);

enum {
    NQ_PRINTER_BYTES = 1 << 16, /* it writes once it has so many */
    NQ_PRINTER_STEP = 32,       /* the solutions that it formats between two looks at that */
    NQ_BOARD_ROOM = NQ_MAX_N * (NQ_MAX_N + 3) + 4
};

/* Starts zeroed, but for the first four. */
typedef struct {
    nq_list_format format;
    uint64_t limit;
    bool one_based;
    bool least_only; /* nq_printer_add passes over solutions that are not the least of their class */

    uint64_t printed;
    int n;
    int failure; /* an errno */
    size_t size;
    /* For a picture, it gathers the columns of all solutions. */
    char buffer[NQ_PRINTER_BYTES + NQ_PRINTER_STEP * NQ_BOARD_ROOM];
} nq_printer;

/* For a list that has more solutions than one picture may show. */
nq_status nq_fail_picture(nq_error *err);

/* An nq_visitor. False at the limit or that of a picture, and once a write has failed. */
bool nq_printer_add(const uint8_t *columns, int n, void *printer);

/* The same for a batch, which it prints at once, as the next solution may be far off. */
bool nq_printer_add_batch(nq_printer *printer, const nq_batch *batch, int n);

/* Writes the rest. Only a whole list gets JSON's closing bracket, or its picture. A reader that has gone away is no
 * failure. */
nq_status nq_printer_end(nq_printer *printer, bool whole, nq_error *err);
