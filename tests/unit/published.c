/* The values that counts are checked against, themselves checked against the files in tests/data. */
#include <stdio.h>
#include <string.h>

#include "core/kernels/dispatch.h"
#include "core/published.h"
#include "core/rotations/rotations.h"
#include "core/solve.h"
#include "unit/check.h"

/* Fills in the second column of a file, by the N in its first. Returns how many rows it has. */
static int read_column(const char *name, nq_u128 values[NQ_MAX_N + 1])
{
    FILE *file = fopen(nq_path_of("%s/%s.tsv", NQ_TEST_DATA, name).text, "r");
    int rows = 0;
    for (char line[256]; file && fgets(line, sizeof line, file);) {
        const char *rest = line;
        uint64_t n;
        if (nq_take_number(&rest, 10, NQ_MAX_N, &n))
            rows += nq_parse_decimal(rest + 1, strcspn(rest + 1, "\t\n"), &values[n]);
    }
    if (file)
        fclose(file);
    return rows;
}

TEST(the_totals_are_those_of_the_oeis_and_claims_stay_claims)
{
    nq_u128 totals[NQ_MAX_N + 1] = {0};
    REQUIRE(read_column("A000170", totals) == 28 && read_column("claims_beyond_oeis", totals) == 2);
    for (int n = 0; n < 30; n++) {
        nq_u128 classes;
        CU_ASSERT_EQUAL(nq_published_compare(n, totals[n]), n <= 27 ? NQ_MATCHES_OEIS : NQ_AGREES_WITH_CLAIM);
        CU_ASSERT_EQUAL(nq_published_compare(n, totals[n] + 8), n <= 27 ? NQ_DIFFERS_FROM_OEIS : NQ_DIFFERS_FROM_CLAIM);
        CU_ASSERT_EQUAL(nq_count_classes(n, totals[n], nq_published_rotations(n), &classes, NULL), NQ_OK);
        CU_ASSERT_EQUAL(nq_count_classes(n, totals[n] + 4, nq_published_rotations(n), &classes, NULL), NQ_ERR_CHECK);
    }
    CU_ASSERT_EQUAL(nq_published_compare(30, 8), NQ_UNPUBLISHED);
}

TEST(rotation_counts_are_those_of_a032522_and_a033148)
{
    nq_u128 half[NQ_MAX_N + 1] = {1}, quarter[NQ_MAX_N + 1] = {1};
    nq_setup setup = {0};
    REQUIRE(read_column("A032522", half) == NQ_MAX_N && read_column("A033148", quarter) == NQ_MAX_N &&
            nq_kernel_choose(NULL, &setup.kernel, NULL) == NQ_OK);
    for (int n = 0; n <= NQ_MAX_N; n++) {
        nq_problem problem = nq_rotations_problem(n);
        nq_u128 counted = 0, expected = quarter[n] << 64 | half[n];
        CU_ASSERT(nq_published_rotations(n).half_turn == half[n] &&
                  nq_published_rotations(n).quarter_turn == quarter[n]);
        CU_ASSERT(n > 18 || (nq_solve(&problem, &setup, 2, &counted, NULL) == NQ_OK && counted == expected));
    }
}
