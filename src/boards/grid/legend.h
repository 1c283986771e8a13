/* The legend of a grid: which character is a queen, which a free cell and which a forbidden one. --cells gives it, or
 * else it is worked out from the characters that the grid has. */
#pragma once

#include <stdbool.h>
#include <wchar.h>

/* An empty field of a table, among a grid's characters. */
enum { NQ_EMPTY_FIELD = 1 };

typedef enum { NQ_CELL_PLACED, NQ_CELL_FREE, NQ_CELL_FORBIDDEN, NQ_CELL_UNKNOWN } nq_cell;

typedef struct {
    const wchar_t *given; /* by --cells, or empty */
    /* The character for a free cell, or 0. There is only one: beside '.', a '0' could as well be a queen or a hole. */
    wchar_t free;
    bool one_is_queen; /* there is no Q */
    bool x_forbids;    /* it may be the queen where nothing else is, but not among dots */

    /* What the grid holds. */
    size_t counts[NQ_CELL_UNKNOWN + 1];
    bool has_empty_field;
    bool has_two_unknowns; /* different ones */
} nq_legend;

nq_legend nq_legend_of(const wchar_t *cells, size_t count, const wchar_t *given);

nq_cell nq_legend_meaning(const nq_legend *legend, wchar_t c);

/* Whether some characters could be a row of a grid, with at most a slip in it, and not a word or a number. */
bool nq_could_be_row(const wchar_t *cells, size_t count, const wchar_t *given);
