#include <stdlib.h>
#include <string.h>

#include "naive.h"
#include "run/store/line.h"
#include "run/store/loader.h"
#include "run/store/repair.h"
#include "run/store/totals.h"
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
    CU_ASSERT(load(&ledger, directory, text, bytes) == NQ_OK && nq_ledger_missing(&ledger, &missing) &&
              nq_repair(&ledger, &(nq_listener){0}, NULL, NULL) == NQ_OK);
    size_t survivors = ledger.record_count;
    nq_ledger_free(&ledger);
    for (size_t i = 0; i < missing.count; i++) {
        char line[NQ_RECORD_CHARS];
        size_t length = format_line(line, missing.items[i], count_of(missing.items[i]));
        CU_ASSERT_EQUAL(nq_append(nq_path_of("%s/counts/rank-0000.tsv", directory).text, line, length, false, NULL),
                        NQ_OK);
    }
    nq_ranges_free(&missing);
    CU_ASSERT_EQUAL(load(&ledger, directory, NULL, 0), NQ_OK);
    CU_ASSERT(ledger.units_done == UNITS && ledger.total == count_of((nq_range){0, UNITS}) && !ledger.dropped_count);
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
    CU_ASSERT_FALSE(exists(directory.text, "dropped.txt"));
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
    CU_ASSERT(ledger.record_count == 2 && ledger.records[0].record.count == small &&
              nq_totals_add_ledger(&totals, &ledger));
    json_t *object = nq_totals_json(&totals);
    CU_ASSERT_STRING_EQUAL(json_string_value(json_object_get(object, "count")), "28898919943828158328");
    json_decref(object);
    nq_totals_free(&totals);
    nq_ledger_free(&ledger);
}
