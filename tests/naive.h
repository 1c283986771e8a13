/* A naive solver for tests: arrays and loops, and nothing from src/. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t column[32];
} naive_placement;

typedef struct {
    naive_placement *items;
    size_t count, room;
} naive_list;

/* Aborts when out of memory. */
void naive_append(naive_list *list, const uint8_t *columns, int rows);

/* Every placement of the first `rows` rows, in lexicographic order. `cells` is NULL or n * n of 'Q', '.' and 'x'. */
naive_list naive_solve(int n, int rows, const char *cells);

/* Whether a solution is the least of the eight that turning and mirroring give. */
bool naive_is_least(const naive_placement *solution, int n);

/* A seeded number in [0, bound). */
unsigned naive_random(uint64_t *seed, unsigned bound);

/* Fills n * n cells and a NUL with a few queens, which may attack each other, and some forbidden cells. */
void naive_random_board(uint64_t *seed, int n, char *cells);
