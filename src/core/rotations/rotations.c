/* Counts the solutions that a rotation of the board leaves unchanged. It is a method of its own, so that ranks can
 * share the work.
 *
 * Unit a * n + b has the queens of the first two rows in columns a and b. Its count packs two numbers, as
 * nq_rotations_in says. The low one cannot carry into the high one: there are fewer than 2^16 * 16! half-turn
 * solutions, or 2^61. */
#include "core/rotations/rotations.h"

typedef struct {
    nq_counter base;
    uint64_t unit;
    uint64_t quarter_turn; /* solutions of that unit so far */
    uint8_t columns[NQ_MAX_N];
} rotations_counter;

/* Bit row + column of `sums` and bit column - row + n - 1 of `differences` sentinel the diagonals in use. */
typedef struct {
    uint32_t open;
    uint64_t sums, differences;
} lines;

static bool survives_quarter_turn(const uint8_t *columns, int n)
{
    for (int row = 0; row < n; row++)
        if (columns[columns[row]] != n - 1 - row)
            return false;
    return true;
}

/* Fills the upper half of the board; each queen brings its image in the lower half. Returns the number of
 * half-turn solutions. */
static uint64_t fill(rotations_counter *counter, int row, lines used)
{
    int n = counter->base.problem.board.n, last = n - 1;
    if (row == n / 2) {
        counter->quarter_turn += survives_quarter_turn(counter->columns, n);
        return 1;
    }
    /* A queen on a long diagonal would attack its own image. */
    uint32_t moves = used.open & ~(uint32_t)(used.sums >> row | used.differences >> (last - row));
    moves &= ~(1U << row | 1U << (last - row));
    if (row < 2)
        moves &= 1U << (row ? counter->unit % n : counter->unit / n);
    uint64_t total = 0;
    for (; moves && !nq_cancelled(counter->base.setup.cancel); moves &= moves - 1) {
        int column = nq_lowest(moves), sum = row + column, difference = column - row + last;
        counter->columns[row] = (uint8_t)column;
        counter->columns[last - row] = (uint8_t)(last - column);
        lines more = {used.open & ~(1U << column | 1U << (last - column)),
                      used.sums | UINT64_C(1) << sum | UINT64_C(1) << (2 * last - sum),
                      used.differences | UINT64_C(1) << difference | UINT64_C(1) << (2 * last - difference)};
        total += fill(counter, row + 1, more);
    }
    return total;
}

static nq_status plan_units(nq_plan *plan, nq_error *err)
{
    (void)err;
    uint64_t n = plan->problem.board.n;
    plan->units = n < 2 ? 1 : n < 4 ? 0 : n * n;
    return NQ_OK;
}

static nq_status seek(nq_counter *base, const nq_start *start, nq_error *err)
{
    (void)err;
    ((rotations_counter *)base)->unit = start->unit;
    return NQ_OK;
}

static nq_status step(nq_counter *base, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    (void)max_units, (void)err;
    rotations_counter *counter = (rotations_counter *)base;
    int n = base->problem.board.n;
    lines used = {.open = nq_low_bits(n)};
    if (n % 2) { /* the centre is its own image */
        used.open ^= 1U << n / 2;
        counter->columns[n / 2] = (uint8_t)(n / 2);
    }
    counter->quarter_turn = 0;
    uint64_t half_turn = fill(counter, 0, used);
    *tally = (nq_tally){1, (nq_u128)counter->quarter_turn << 64 | half_turn};
    counter->unit++;
    return NQ_OK;
}

/* N = 12 has 80 half-turn solutions, of which 8 are quarter-turn solutions too. */
const nq_method_spec nq_rotations_method = {.name = "rotations",
                                            .numbering = 1,
                                            .self_tests = {{.n = 12, .total = (nq_u128)8 << 64 | 80}},
                                            .counter_size = sizeof(rotations_counter),
                                            .plan = plan_units,
                                            .seek = seek,
                                            .step = step};

nq_status nq_count_classes(int n, nq_u128 total, nq_rotations rotations, nq_u128 *classes, nq_error *err)
{
    nq_u128 fixed = total + nq_symmetric_terms(n, rotations);
    if (fixed % 8)
        return nq_fail(err, NQ_ERR_CHECK, "the total %s for N=%d fails the symmetry congruence modulo 8",
                       nq_decimal(total).text, n);
    *classes = fixed / 8;
    return NQ_OK;
}
