#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "naive.h"
#include "store/loader.h"
#include "store/record_line.h"
#include "store/result_json.h"
#include "store/totals.h"
#include "unit/check.h"

enum { UNITS = 60, RECORDS = 6 };

static nq_manifest toy_manifest(void)
{
    return (nq_manifest){
        .problem = {.board = nq_board_empty(30), .method = NQ_METHOD_PREFIX}, .units = UNITS, .block_units = 4};
}

/* Unit u counts 2^u, so a total shows exactly which units are in it. */
static nq_u128 count_of(nq_range units)
{
    return ((nq_u128)1 << units.end) - ((nq_u128)1 << units.begin);
}

static size_t format_line(char *line, nq_range units, nq_u128 count)
{
    nq_manifest manifest = toy_manifest();
    nq_record_line record = {{.units = units, .count = count, .seconds = 1.5F, .finished_at_s = 1.8e9},
                             {.host = "node 1", .kernel = "avx2"},
                             nq_manifest_id(&manifest)};
    return nq_record_format(&record, line);
}

static size_t whole_file(char *text)
{
    size_t bytes = 0;
    for (uint64_t begin = 0; begin < UNITS; begin += UNITS / RECORDS) {
        nq_range units = {begin, begin + UNITS / RECORDS};
        bytes += format_line(text + bytes, units, count_of(units));
    }
    return bytes;
}

static nq_status load(nq_ledger *ledger, const char *directory, const char *text, size_t bytes)
{
    nq_manifest manifest = toy_manifest();
    if (text)
        put_file(nq_path_of("%s/counts", directory).text, "rank-0000.tsv", text, bytes);
    return nq_ledger_load(ledger, directory, &manifest, NULL, NULL);
}

/* Resumes as a job would, and returns how many records survived the first reading. */
static size_t resume_to_exact_total(const char *directory, const char *text, size_t bytes)
{
    nq_ledger ledger;
    nq_ranges missing = {0};
    CU_ASSERT(load(&ledger, directory, text, bytes) == NQ_OK && nq_ledger_missing(&ledger, &missing));
    size_t survivors = ledger.record_count, dropped = ledger.dropped_count;
    put_file(nq_path_of("%s/counts", directory).text, "next.tsv", "", 0);
    nq_ledger_free(&ledger);
    for (size_t i = 0; i < missing.count; i++) {
        char line[NQ_RECORD_CHARS];
        size_t length = format_line(line, missing.items[i], count_of(missing.items[i]));
        CU_ASSERT_EQUAL(nq_append(nq_path_of("%s/counts/next.tsv", directory).text, line, length, false, NULL), NQ_OK);
    }
    nq_ranges_free(&missing);
    CU_ASSERT_EQUAL(load(&ledger, directory, NULL, 0), NQ_OK);
    nq_sum sum = nq_ledger_sum(&ledger);
    CU_ASSERT(sum.known && sum.units_done == UNITS && sum.count == count_of((nq_range){0, UNITS}));
    CU_ASSERT_EQUAL(ledger.dropped_count, dropped);
    CU_ASSERT_EQUAL(nq_remove(nq_path_of("%s/counts/next.tsv", directory).text, NULL), NQ_OK);
    nq_ledger_free(&ledger);
    return survivors;
}

TEST(a_file_cut_at_every_byte_resumes)
{
    char text[RECORDS * NQ_RECORD_CHARS];
    size_t bytes = whole_file(text), whole_lines = 0;
    nq_path directory = scratch_directory();
    for (size_t cut = 0; cut < bytes; cut++) {
        whole_lines += text[cut] == '\n';
        CU_ASSERT_EQUAL(resume_to_exact_total(directory.text, text, cut), whole_lines);
    }
}

TEST(any_changed_digit_drops_just_its_record)
{
    char text[RECORDS * NQ_RECORD_CHARS];
    size_t bytes = whole_file(text);
    nq_path directory = scratch_directory();
    for (size_t i = 0; i < bytes; i++) {
        char digit = text[i];
        if (digit < '0' || digit > '9')
            continue;
        text[i] = (char)('0' + (digit - '0' + 1 + (int)(i % 9)) % 10);
        CU_ASSERT_EQUAL(resume_to_exact_total(directory.text, text, bytes), RECORDS - 1);
        text[i] = digit;
    }
}

TEST(overlapping_records_never_count_twice)
{
    nq_path directory = scratch_directory();
    for (uint64_t round = 0, seed = 170; round < 200; round++) {
        char text[20 * NQ_RECORD_CHARS];
        size_t bytes = 0;
        for (unsigned lines = 1 + naive_random(&seed, 20); lines; lines--) {
            nq_range units = {.begin = naive_random(&seed, UNITS)};
            units.end = units.begin + 1 + naive_random(&seed, 12);
            units.end = NQ_MIN(units.end, UNITS);
            bytes += format_line(text + bytes, units, count_of(units));
        }
        CU_ASSERT(resume_to_exact_total(directory.text, text, bytes) > 0);
    }
}

enum { FEW_LINES = 9, FEW_UNITS = 10 };

/* Tries every set of lines. Gives the most units that one without overlaps covers, and says whether two such sets have
 * the same units and different sums. `sum_of` receives, for each set of units that is covered, its sum plus 1. */
static int best_cover(const nq_range *lines, const nq_u128 *counts, nq_u128 *sum_of, bool *contradict)
{
    int most = 0;
    for (unsigned set = 0; set < 1U << FEW_LINES; set++) {
        uint32_t units = 0, twice = 0;
        nq_u128 sum = 1;
        for (int i = 0; i < FEW_LINES; i++)
            if (set >> i & 1) {
                twice |= units & (uint32_t)count_of(lines[i]);
                units |= (uint32_t)count_of(lines[i]);
                sum += counts[i];
            }
        if (twice)
            continue;
        *contradict |= sum_of[units] && sum_of[units] != sum;
        sum_of[units] = sum;
        most = NQ_MAX(most, nq_popcount(units));
    }
    return most;
}

TEST(the_records_cover_the_most_units_and_sets_that_disagree_are_refused)
{
    nq_path directory = scratch_directory();
    int refused = 0;
    for (uint64_t round = 0, seed = 1850; round < 600; round++) {
        nq_range lines[FEW_LINES];
        nq_u128 counts[FEW_LINES], sum_of[1 << FEW_UNITS] = {0};
        char text[FEW_LINES * NQ_RECORD_CHARS];
        size_t bytes = 0;
        bool has_wrong = round % 2, contradict = false;
        for (int i = 0; i < FEW_LINES; i++) {
            lines[i].begin = naive_random(&seed, FEW_UNITS);
            lines[i].end = lines[i].begin + 1 + naive_random(&seed, (unsigned)NQ_MIN(4, FEW_UNITS - lines[i].begin));
            counts[i] = count_of(lines[i]) + (has_wrong && !i ? 4096 : 0);
            bytes += format_line(text + bytes, lines[i], counts[i]);
        }
        int most = best_cover(lines, counts, sum_of, &contradict);
        nq_ledger ledger;
        nq_status status = load(&ledger, directory.text, text, bytes);
        CU_ASSERT(contradict ? status == NQ_ERR_CHECK : has_wrong || status == NQ_OK);
        CU_ASSERT(status != NQ_OK || nq_ledger_sum(&ledger).units_done == (uint64_t)most);
        for (nq_range some = {0, 1}; !has_wrong && some.begin < FEW_UNITS; some.end++) {
            nq_sum sum = nq_ledger_sum_of(&ledger, some);
            CU_ASSERT_EQUAL(sum.known ? sum.count + 1 : 0, sum_of[count_of(some)]);
            some.end = some.end == FEW_UNITS ? ++some.begin : some.end;
        }
        refused += contradict;
        nq_ledger_free(&ledger);
    }
    CU_ASSERT(refused > 50);
}

TEST(a_table_of_very_many_ranks_is_folded_and_still_adds_up)
{
    enum { RANKS = 3 * NQ_MOST_RANK_ENTRIES };
    static const struct {
        int hosts;
        size_t entries;
    } cases[] = {{7, 7}, {RANKS, 1}};
    for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
        nq_rank_table table = {0};
        for (int rank = 0; rank < RANKS; rank++) {
            nq_rank_total entry = {.origin = {.rank = rank, .kernel = "avx2"}, .units = 2};
            snprintf(entry.origin.host, sizeof entry.origin.host, "node%d", rank % cases[i].hosts);
            CU_ASSERT(nq_rank_table_add(&table, &entry));
        }
        nq_rank_table_tidy(&table);
        nq_totals totals = {.manifest = toy_manifest(), .by_rank = table};
        json_t *result = nq_result_json(&totals, nq_totals_answer(&totals), true);
        const json_t *entries = json_object_get(result, "per_rank");
        json_int_t units = 0;
        for (size_t j = 0; j < json_array_size(entries); j++)
            units += json_integer_value(json_object_get(json_array_get(entries, j), "units"));
        CU_ASSERT(json_array_size(entries) == cases[i].entries && units == 2 * RANKS);
        CU_ASSERT(json_is_null(json_object_get(json_array_get(entries, 0), "rank")));
        json_decref(result);
        free(table.entries);
    }
}

TEST(thousands_of_shuffled_records_keep_one_for_each_unit)
{
    enum { COPIES = 300 };
    static char text[COPIES * UNITS * NQ_RECORD_CHARS];
    size_t bytes = 0;
    for (uint64_t i = 0; i < (uint64_t)COPIES * UNITS; i++) {
        nq_range units = {i * 37 % UNITS, i * 37 % UNITS + 1};
        bytes += format_line(text + bytes, units, count_of(units));
    }
    CU_ASSERT_EQUAL(resume_to_exact_total(scratch_directory().text, text, bytes), UNITS);
}

TEST(crlf_bom_and_blank_lines_read_as_clean)
{
    char clean[RECORDS * NQ_RECORD_CHARS], text[2 * sizeof clean] = NQ_BYTE_ORDER_MARK;
    size_t bytes = 3;
    for (size_t i = 0, end = whole_file(clean); i < end; i++)
        bytes += sprintf(text + bytes, "%s%c", clean[i] == '\n' ? "\r\n\r" : "", clean[i]);
    nq_path directory = scratch_directory();
    CU_ASSERT_EQUAL(resume_to_exact_total(directory.text, text, bytes), RECORDS);
    nq_ledger ledger;
    CU_ASSERT(load(&ledger, directory.text, text, bytes) == NQ_OK && !ledger.dropped_count);
    nq_ledger_free(&ledger);
}

TEST(valid_records_that_disagree_or_stray_are_refused)
{
    char text[2 * NQ_RECORD_CHARS];
    nq_ledger ledger;
    size_t first = format_line(text, (nq_range){3, 5}, 8);
    CU_ASSERT_EQUAL(
        load(&ledger, scratch_directory().text, text, first + format_line(text + first, (nq_range){3, 5}, 16)),
        NQ_ERR_CHECK);
    nq_ledger_free(&ledger);
    CU_ASSERT_EQUAL(load(&ledger, scratch_directory().text, text, format_line(text, (nq_range){59, 61}, 1)),
                    NQ_ERR_INPUT);
    nq_ledger_free(&ledger);
}

TEST(large_counts_survive_file_and_json)
{
    const nq_u128 small = ((nq_u128)1 << 32) + 1, sum = ((nq_u128)1 << 64) + 10452175870118606712U;
    char text[2 * NQ_RECORD_CHARS];
    size_t first = format_line(text, (nq_range){0, 1}, small);
    nq_ledger ledger;
    nq_totals totals = {.manifest = toy_manifest()};
    CU_ASSERT_EQUAL(load(&ledger, scratch_directory().text, text,
                         first + format_line(text + first, (nq_range){1, UNITS}, sum - small)),
                    NQ_OK);
    CU_ASSERT(ledger.record_count == 2 && ledger.records[0].count == small && nq_totals_read(&totals, &ledger));
    json_t *object = nq_result_json(&totals, nq_totals_answer(&totals), true);
    CU_ASSERT_STRING_EQUAL(json_string_value(json_object_get(object, "count")), "28898919943828158328");
    json_decref(object);
    nq_totals_free(&totals);
    nq_ledger_free(&ledger);
}
