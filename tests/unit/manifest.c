#include <string.h>

#include "run/store/manifest.h"
#include "unit/check.h"

static nq_manifest stored_split_run(void)
{
    bool exists = false;
    nq_manifest manifest = {0};
    CU_ASSERT(nq_manifest_read(NQ_TEST_DATA "/../stored/format-1/split", &exists, &manifest, NULL) == NQ_OK && exists);
    return manifest;
}

TEST(format_1_has_numbering_1_and_any_other_is_another_run)
{
    nq_manifest first = stored_split_run(), second = first;
    second.problem.numbering = 2;
    nq_error error = {""};
    CU_ASSERT(first.problem.numbering == 1 && nq_manifest_id(&first) != nq_manifest_id(&second));
    CU_ASSERT(nq_manifest_expect("d", &first, &second, &error) == NQ_ERR_INPUT &&
              strstr(error.message, "numbering 1, not 2"));
}

TEST(a_numbering_from_a_later_release_is_refused)
{
    nq_manifest later = stored_split_run();
    later.format = NQ_FORMAT_VERSION;
    later.problem.numbering = nq_method_spec_of(NQ_METHOD_SPLIT)->numbering + 1;
    nq_path directory = scratch_directory();
    nq_error error = {""};
    CU_ASSERT_EQUAL(nq_manifest_write(directory.text, &later, NULL), NQ_OK);
    CU_ASSERT(nq_manifest_read(directory.text, &(bool){0}, &later, &error) == NQ_ERR_INPUT &&
              strstr(error.message, "use a later"));
}

TEST(a_resume_keeps_the_numbering_of_its_run)
{
    nq_problem kept = stored_split_run().problem, chosen;
    kept.numbering = 7;
    nq_choices open = {.depth = NQ_DEPTH_AUTO}, other = {.method = NQ_METHOD_PREFIX, .depth = NQ_DEPTH_AUTO};
    CU_ASSERT(nq_problem_inherit(&chosen, &kept.board, open, &kept, NULL) == NQ_OK && chosen.numbering == 7);
    CU_ASSERT(nq_problem_inherit(&chosen, &kept.board, other, &kept, NULL) == NQ_OK && chosen.numbering != 7);
}
