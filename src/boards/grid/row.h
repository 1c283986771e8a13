/* Cuts a segment into the cells of a row. A row alone does not show how: "| |Q| |" has three cells if the outer bars
 * are a border, and five if they are not. Each way to cut it is a dialect, as in CSV. */
#pragma once

#include "boards/segment.h"

typedef struct {
    /* Between the fields of a table, where an empty one is a free cell. With 0, each character that is no punctuation
     * is a cell. With ' ', the spaces are cells too. */
    wchar_t separator;
    bool has_border;                /* the separator also stands before the first field and after the last */
    bool label_before, label_after; /* such as the row numbers of a chess diagram */
    bool comments_are_cells;        /* those that are doubtful */
} nq_dialect;

typedef struct {
    int width; /* 0 if the segment holds nothing in this dialect */
    int label;
    bool has_bar;
} nq_row;

/* How many cells a segment may give. */
static inline size_t nq_row_room(const nq_segment *segment)
{
    return 3 * (segment->length + segment->doubtful) + 1;
}

/* False if the segment is no row in that dialect. */
bool nq_row_cut(const nq_text *text, const nq_segment *segment, nq_dialect dialect, wchar_t *cells, nq_row *row);

/* For a line that names the columns, such as "a b c d" or "0 1 2 3", how many it names. Otherwise 0. */
int nq_heading_width(const nq_text *text, const nq_segment *segment);
