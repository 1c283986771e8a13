/* "Method split, without symmetry" of docs/units.md: each unit is one set R of dark rows. */
#include "core/independent/rules.h"

/* A set's surplus is its even rows less its odd ones. These tables have ZERO for a surplus of 0. */
enum { ZERO = NQ_RULE_LINES + 2, SURPLUSES = 2 * ZERO + 1 };

/* ways[r][ZERO + s]: how many sets of the first r rows the board allows that have a surplus of s. */
typedef struct {
    uint64_t ways[NQ_MAX_N + 1][SURPLUSES];
} census;

static bool allows(const nq_board *board, int row, nq_colour_name colour)
{
    return board->allowed[row] & nq_cells_of(colour, row);
}

static int surplus_of(int row)
{
    return row % 2 ? -1 : 1;
}

static void take_census(const nq_board *board, census *c)
{
    *c = (census){.ways[0][ZERO] = 1};
    for (int row = 0; row < board->n; row++)
        for (int s = 1; s < SURPLUSES - 1; s++)
            c->ways[row + 1][s] = (allows(board, row, NQ_LIGHT) ? c->ways[row][s] : 0) +
                                  (allows(board, row, NQ_DARK) ? c->ways[row][s - surplus_of(row)] : 0);
}

static bool number(nq_rules *rules)
{
    census c;
    take_census(&rules->board, &c);
    rules->units = c.ways[rules->board.n][ZERO + rules->board.n % 2];
    return true;
}

/* R is found from its highest row down: the sets without a row come before those that have it. */
static int list(const nq_rules *rules, uint64_t unit, nq_rule_pattern *patterns)
{
    const nq_board *board = &rules->board;
    census c;
    take_census(board, &c);
    patterns[0] = (nq_rule_pattern){.colour = NQ_DARK, .weight = 1};
    for (int rows = board->n, s = ZERO + board->n % 2; rows > 0; rows--) {
        int row = rows - 1;
        uint64_t without = allows(board, row, NQ_LIGHT) ? c.ways[row][s] : 0;
        if (unit >= without) {
            unit -= without;
            patterns[0].rows |= UINT32_C(1) << row;
            s -= surplus_of(row);
        }
    }
    return 1;
}

static int column_weight(const nq_rules *rules, const nq_rule_pattern *pattern, unsigned x, unsigned y)
{
    (void)rules, (void)pattern, (void)x, (void)y;
    return 1;
}

const nq_rule_book nq_rules_without_symmetry = {number, list, column_weight};
