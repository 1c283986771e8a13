/* Works out one of the partial sums that SergeyChere/colorsplit-nqueens publishes, with the plain split's own tables
 * and joins. data/colorsplit_chunks.tsv defines the sums and the names used here.
 *
 *   colorsplit N CHUNK     prints the sum, and the most queens of one colour in any solution that it counts
 *
 * A chunk weighs each solution by its dark columns. So the kernel gets a fold of this file's, which multiplies
 * each weight by that of its cell's columns. The solutions of the stored chunks have up to 21 queens of one colour,
 * eleven of them in one quarter, so this tests joins that no small board reaches. */
#include <stdio.h>
#include <stdlib.h>

#include "core/kernels/dispatch.h"
#include "core/plain/group.h"

enum { CHUNK_BITS = 12 };

static const uint32_t EVEN = 0x55555555, ODD = 0xaaaaaaaa;

static int n;
static const nq_split_loops *real_loops;
static nq_group_tables tables;
static nq_group_unit unit;
static uint64_t rows_invariant;

/* A set of lines and its reverse. The reverse of a union is the union of the reverses. */
typedef struct {
    uint32_t lines, reverse;
} line_set;

static line_set set_of(uint32_t lines)
{
    line_set set = {lines, 0};
    for (int line = 0; line < n; line++)
        set.reverse |= (lines >> line & 1) << (n - 1 - line);
    return set;
}

static uint64_t key(uint32_t lines)
{
    return (uint64_t)(lines & ODD) << n | (lines & EVEN);
}

static uint64_t least_with_complement(uint32_t odd_lines)
{
    return NQ_MIN(odd_lines, odd_lines ^ (ODD & nq_low_bits(n)));
}

/* I(S). On an even board, the reverse of the even lines is the odd lines of the reverse. */
static uint64_t invariant(line_set set)
{
    if (n % 2)
        return NQ_MIN(key(set.lines), key(set.reverse));
    uint64_t u = least_with_complement(set.lines & ODD), v = least_with_complement(set.reverse & ODD);
    return NQ_MIN(u, v) << n | NQ_MAX(u, v);
}

/* w(R), or 0 if R is not listed. */
static int row_weight(uint32_t rows)
{
    if (nq_popcount(rows & EVEN) - nq_popcount(rows & ODD) != n % 2)
        return 0;
    uint32_t reverse = set_of(rows).reverse, all = nq_low_bits(n),
             images[] = {rows, reverse, all ^ rows, all ^ reverse};
    int count = n % 2 ? 2 : 4, same = 0;
    for (int i = 0; i < count; i++) {
        if (images[i] < rows)
            return 0;
        same += images[i] == rows;
    }
    return count / same;
}

/* The dark columns of one parity, given those of the colour that is `many`. */
static line_set dark_columns(unsigned set, int parity)
{
    uint32_t lines = 0;
    for (int line = parity; line < n; line += 2)
        lines |= (uint32_t)((set >> line / 2 & 1) == (unit.roles.many == NQ_DARK)) << line;
    return set_of(lines);
}

/* Returns what the cell held, and leaves it zero. */
static uint64_t take_cell(nq_matrix *matrix, size_t cell)
{
    uint64_t value = matrix->low[cell] + (matrix->has_high ? (uint64_t)matrix->high[cell] << matrix->bits : 0);
    matrix->low[cell] = matrix->high[cell] = 0;
    return value;
}

static void fold_pairs(const nq_fold *fold, const nq_matrix *pairs, nq_matrix *weights)
{
    real_loops->fold_pairs(fold, pairs, weights);
    const nq_panel *many = &tables.many.panel;
    int parity = nq_column_parity(unit.roles.many, unit.roles.fixed_parity);
    static line_set of_probes[NQ_MAX_SETS];
    for (size_t row = 0; row < many->probe_set_count; row++)
        of_probes[row] = dark_columns(many->probe_sets[row], !parity);
    for (size_t column = 0; column < many->lane_set_count; column++) {
        line_set of_lanes = dark_columns(many->lane_sets[column].set, parity);
        for (size_t row = 0; row < many->probe_set_count; row++) {
            uint64_t own =
                invariant((line_set){of_lanes.lines | of_probes[row].lines, of_lanes.reverse | of_probes[row].reverse});
            size_t cell = column * nq_matrix_height(many->probe_set_count) + row;
            nq_matrix_add(weights, cell, take_cell(weights, cell) * (own > rows_invariant ? 2 : own == rows_invariant));
        }
    }
}

static nq_status add_chunk(const nq_board *board, uint32_t chunk, nq_u128 *sum, int *most_queens, nq_error *err)
{
    uint32_t sets = (uint32_t)((UINT64_C(1) << board->n) >> CHUNK_BITS);
    for (uint32_t low = 0; low < sets; low++) {
        uint32_t rows = chunk * sets + low;
        if (!row_weight(rows))
            continue;
        unit.roles = nq_roles_for(board, rows, false);
        rows_invariant = invariant(set_of(rows));
        nq_u128 count = 0;
        NQ_TRY(nq_group_build(&tables, &unit, 1, (nq_portion){0}, err));
        NQ_TRY(nq_group_count(&tables, &unit, &count, err));
        *sum += count * row_weight(rows);
        if (count)
            *most_queens = NQ_MAX(*most_queens, nq_popcount(unit.roles.rows));
    }
    return NQ_OK;
}

static bool read_number(const char *text, uint64_t most, uint64_t *value)
{
    return nq_take_number(&text, 10, most, value) && !*text;
}

int main(int argc, char **argv)
{
    uint64_t size, chunk;
    if (argc != 3 || !read_number(argv[1], NQ_MAX_N, &size) || size < CHUNK_BITS ||
        !read_number(argv[2], nq_low_bits(CHUNK_BITS), &chunk)) {
        fputs("usage: colorsplit N CHUNK, with N in 12..32 and CHUNK in 0..4095\n", stderr);
        return NQ_ERR_INPUT;
    }
    n = (int)size;
    const nq_kernel *usable[NQ_MAX_KERNELS];
    nq_kernels_usable(usable);
    real_loops = usable[0]->loops->split;
    static nq_split_loops loops;
    loops = *real_loops;
    loops.fold_pairs = fold_pairs;
    static const nq_loops all_loops = {.split = &loops};
    static const nq_kernel kernel = {.loops = &all_loops};
    static const nq_setup setup = {.kernel = &kernel};
    static nq_board board;
    board = nq_board_empty(n);
    nq_group_open(&tables, &board, &setup);
    nq_u128 sum = 0;
    int most_queens = 0;
    nq_error error;
    nq_status status = add_chunk(&board, (uint32_t)chunk, &sum, &most_queens, &error);
    nq_group_close(&tables);
    if (status == NQ_OK)
        printf("%s %d\n", nq_decimal(sum).text, most_queens);
    else
        fprintf(stderr, "%s\n", error.message);
    return status;
}
