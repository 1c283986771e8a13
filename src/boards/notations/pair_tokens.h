/* Finds the pairs of a row and a column, and the chess squares, among the reader's tokens. */
#pragma once

#include "boards/notations/notation.h"

/* Whether the whole segment is one pair: "0, 1" or "row 0, column 1". If so, it gives the two numbers. */
bool nq_is_one_pair(const nq_reader *r, const nq_segment *s, const nq_token *numbers[2]);

/* How many tokens from this one make a pair: a square, or a key and its value. */
int nq_pair_length(const nq_reader *r, const nq_token *t);

/* What a segment holds. */
typedef struct {
    size_t pairs, squares; /* the squares are among the pairs */
    size_t others;         /* tokens that are no labels */
    size_t words;
    const nq_token *odd; /* the first that is neither a word nor a label */
} nq_pair_contents;

nq_pair_contents nq_pair_contents_of(const nq_reader *r);
