/* Cuts a segment into tokens: numbers, chess squares, labels and words. All notations but the grid read these. */
#pragma once

#include "boards/segment.h"

typedef enum {
    NQ_NUMBER, /* 3, -1, 3.0 */
    NQ_KEY,    /* a number that another is attached to: the 2 of "2: 4", "x2 = 4", "2/4", "2-4" and "2 -> 4" */
    NQ_SQUARE, /* g7, Qg7 */
    NQ_LABEL,  /* what announces something: "q =", "Answer:", "1)", "#1" */
    NQ_WORD,
    NQ_STRAY /* too short for a word, so it may be a number or a square that is mistyped */
} nq_token_kind;

typedef struct {
    nq_token_kind kind;
    int value;           /* for the square g7 it is 7. Numbers beyond an int come out as the nearest that fits */
    uint32_t at, length; /* in the segment */
    uint32_t line;       /* how many lines below the segment's first */
    uint8_t file;        /* of a square, from 0 */
    char separator;      /* the first that stands before it, or 0 */
    uint8_t separators;  /* how many like that do */
} nq_token;

/* Starts zeroed. */
typedef struct {
    nq_token *items;
    size_t count, room;
    size_t numbers; /* how many are NQ_NUMBER */
} nq_tokens;

/* Replaces the tokens by those of a segment. Fails if there are more than any board needs. */
nq_status nq_tokens_read(nq_tokens *tokens, const nq_text *text, const nq_segment *segment, nq_error *err);
