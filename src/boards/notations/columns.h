/* What columns.c, for a list of columns on one line, shares with column_lines.c, for one that goes over several. */
#pragma once

#include "boards/notations/notation.h"

/* Consecutive numbers. Their places count from the segment on offer. */
typedef struct {
    const nq_token *first;
    size_t count;
} nq_numbers;

/* Whether there are about as many as N, and most of them are on such a board. */
bool nq_could_be_columns(const nq_reader *r, nq_numbers list);

/* Hands them over as a board. */
nq_status nq_add_columns(nq_reader *r, nq_numbers list, nq_error *err);
