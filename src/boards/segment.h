/* Cuts a text into segments, which the notations then look at. A segment ends at a bracket or, outside all brackets,
 * with its line. So a list reads the same on one line as on many, and stands apart from the words around it:
 *
 *     q = [2, 4,
 *          1, 3];  // the first      has the segments "q = " and "2, 4, 1, 3"
 *
 * Comments begin with '#', "//" or a Markdown fence, and are left out. But '#' and '/' can be cells too. A comment that
 * holds nothing but what might be cells is "doubtful", and the grid decides what it is. */
#pragma once

#include "boards/text.h"

typedef struct {
    nq_place place;
    int depth; /* how many brackets are open */
    bool after_opener;
    bool in_matrix; /* the last one was MiniZinc's "[|", in which a bar ends a row */
} nq_cursor;

typedef struct {
    nq_place place;
    size_t length;
    size_t doubtful; /* the length of the doubtful comment that follows, or 0 */
    int depth;
    bool is_line;  /* it is a whole line */
    bool is_list;  /* it is all that stands between two brackets */
    bool is_item;  /* it is one item of such a list; see NQ_BY_ROWS */
    bool is_blank; /* it has only punctuation */

    /* Of what was skipped to get here. */
    int least_depth;
    bool after_blank_line;
} nq_segment;

typedef enum {
    NQ_BY_LISTS,
    /* For grids. An item of a list that has several cells, as in [".Q..", "...Q"], is a segment of its own. And a line
     * or a list of nothing but punctuation is a segment too, as ",,," may be a row of free cells. */
    NQ_BY_ROWS
} nq_cutting;

/* Moves the cursor past the next segment. False at the end of the text. */
bool nq_segment_next(nq_text *text, nq_cursor *cursor, nq_cutting cutting, nq_segment *segment);

/* Whether it is a ruled line, such as "+---+---+", "=====" or "|:-:|:-:|". */
bool nq_segment_is_rule(const nq_text *text, const nq_segment *segment);

/* Whether it has two letters in a row that are no cells, in any script. */
bool nq_segment_has_word(const nq_text *text, const nq_segment *segment);
