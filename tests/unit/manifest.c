#include <stdio.h>
#include <string.h>

#include "store/manifest.h"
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
    CU_ASSERT_EQUAL(nq_manifest_write(directory.text, &later, false, NULL), NQ_OK);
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

TEST(a_list_of_numbers_is_the_same_however_it_is_written)
{
    static const char *const cases[][2] = {
        {"7", "7"}, {"9,2-4", "2-4,9"}, {"1,2,3-3,2-5,7", "1-5,7"}, {"16,1-15", "1-16"}};
    for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
        nq_number_list list, tidy;
        char text[NQ_NUMBER_LIST_CHARS];
        REQUIRE(nq_number_list_take(&(const char *){cases[i][0]}, 16, &list) &&
                nq_number_list_take(&(const char *){cases[i][1]}, 16, &tidy));
        nq_number_list_write(&list, text, sizeof text);
        CU_ASSERT(!strcmp(text, cases[i][1]) && !memcmp(&list, &tidy, sizeof list));
    }
    static const char *const bad[] = {"", "0", "17", "4-2", "1,", "1-", "-3", ",1", "1-17"};
    for (size_t i = 0; i < NQ_LENGTH(bad); i++)
        CU_ASSERT_FALSE(nq_number_list_take(&(const char *){bad[i]}, 16, &(nq_number_list){0}));
}

TEST(parts_and_sections_choose_the_units_that_are_in_both)
{
    for (uint64_t seed = 16, round = 0; round < 300; round++) {
        nq_manifest m = {.units = nq_random(&seed, 400), .block_units = 1 + nq_random(&seed, 7)};
        uint32_t parts = m.parts.count = 1 + (uint32_t)nq_random(&seed, 9), sections = nq_manifest_sections(&m);
        for (int which = 0; which < 2; which++) {
            char text[64];
            uint32_t most = which ? sections : parts;
            snprintf(text, sizeof text, "%d,%d", 1 + (int)nq_random(&seed, most), 1 + (int)nq_random(&seed, most));
            if (nq_random(&seed, 4))
                CU_ASSERT(nq_number_list_take(&(const char *){text}, most, which ? &m.sections : &m.parts.chosen));
        }
        nq_ranges chosen = {0};
        CU_ASSERT(nq_manifest_chosen_units(&m, &chosen));
        for (uint64_t unit = 0; unit < m.units + 9; unit++) {
            uint32_t section = (uint32_t)(unit / nq_section_units(m.units, m.block_units)) + 1;
            bool wanted = unit < m.units && nq_parts_include(&m.parts, (uint32_t)(unit / m.block_units % parts) + 1) &&
                          (!m.sections.count || nq_number_list_has(&m.sections, section));
            CU_ASSERT_EQUAL(nq_ranges_hold(&chosen, (nq_range){unit, unit + 1}), wanted);
        }
        nq_ranges_free(&chosen);
    }
}
