/* Writes a board in each of the ways that people and solvers do. It shares nothing with the reader. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct spelling spelling;

struct spelling {
    const char *name;
    /* `cells` is n * n of 'Q', '.' and 'x'. */
    void (*write)(FILE *to, const spelling *how, int n, const char *cells);
    /* What a board may be: ANY_BOARD, or without x and with at most a queen in each row, or with exactly one. */
    enum { ANY_BOARD, SOME_QUEENS, ALL_QUEENS } holds;
    const char *queen, *free;             /* of a grid. For a list, `queen` is the format of a row and a column */
    const char *before, *between, *after; /* the cells of a row, or the items of a list */
    const char *rule;                     /* for each column, between the rows of a grid */
    bool row_labels, column_labels;       /* as on a chess diagram */
};

extern const spelling spellings[];
extern const int spelling_count;
