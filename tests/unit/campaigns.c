/* Plays whole campaigns at random: jobs on parts and sections, kills, copies of running counts and merges, among
 * directories that began in each format. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "naive.h"
#include "os/crc.h"
#include "store/directory_info.h"
#include "store/loader.h"
#include "unit/check.h"
#include "unit/jobs.h"

enum { N = 13, TOTAL = 73712, SECTIONS = 16, SITES = 4, CAMPAIGNS = 12, STEPS = 14, MOST_FILES = 400 };

/* A count file as it was last seen. */
typedef struct {
    char name[128]; /* its final path, within the run */
    size_t bytes;
    uint32_t crc;
} seen_file;

typedef struct {
    uint64_t units_done;
    uint64_t lines; /* a checksum of the records and repeats, wherever they stand */
    seen_file files[MOST_FILES];
    size_t file_count;
} state;

typedef struct {
    nq_path directory;
    state last;
} site;

static uint64_t seed;
static unsigned subtotals, withheld, repeats; /* that the campaigns came across */

static unsigned pick(unsigned bound)
{
    return naive_random(&seed, bound);
}

/* The CRC of a file's first so many bytes. False if it has fewer. */
static bool read_crc(const char *path, size_t bytes, uint32_t *crc)
{
    char *data;
    size_t size = 0;
    CU_ASSERT_EQUAL(nq_read_file(path, &data, &size, NULL), NQ_OK);
    bool has_them = data && size >= bytes;
    *crc = has_them ? nq_crc(0, data, bytes) : 0;
    free(data);
    return has_them;
}

static void note_lines(const nq_ledger *ledger, const char *directory, state *now)
{
    for (size_t i = 0; i < ledger->record_count + ledger->repeat_count; i++) {
        const nq_filed_record *line =
            i < ledger->record_count ? &ledger->records[i] : &ledger->repeats[i - ledger->record_count];
        now->lines += nq_crc(i < ledger->record_count, line, offsetof(nq_filed_record, file));
    }
    repeats += ledger->repeat_count > 0;
    for (uint32_t i = 0; i < ledger->file_count && now->file_count < MOST_FILES; i++) {
        nq_path path = nq_ledger_file_path(ledger, i);
        seen_file *file = &now->files[now->file_count++];
        nq_copy_name(file->name, sizeof file->name, nq_closed_name(path.text).text + strlen(directory));
        CU_ASSERT(read_crc(path.text, file->bytes = ledger->files[i].bytes, &file->crc));
    }
}

/* Whatever a directory holds, its total is exact or withheld. */
static void read_state(const char *directory, state *now)
{
    nq_directory_info info;
    memset(now, 0, sizeof *now);
    REQUIRE(nq_directory_identify(directory, NULL, &info, NULL) == NQ_OK);
    if (info.contents == NQ_HOLDS_NOTHING)
        return;
    nq_ledger ledger;
    CU_ASSERT_EQUAL(nq_ledger_load(&ledger, directory, &info.manifest, NULL, NULL), NQ_OK);
    nq_sum sum = nq_ledger_sum(&ledger);
    CU_ASSERT(sum.known == (sum.units_done == sum.units) && (!sum.known || sum.count == TOTAL));
    CU_ASSERT(!ledger.folders->result.exists || nq_result_gives(&ledger.folders->result, TOTAL));
    now->units_done = sum.units_done;
    note_lines(&ledger, directory, now);
    nq_ledger_free(&ledger);
}

/* Progress never falls, and no byte of a count file changes. */
static void check_site(site *s)
{
    static state now;
    read_state(s->directory.text, &now);
    CU_ASSERT(now.units_done >= s->last.units_done);
    for (const seen_file *file = s->last.files; file < s->last.files + s->last.file_count; file++) {
        nq_path path = nq_path_of("%s%s", s->directory.text, file->name);
        uint32_t crc;
        CU_ASSERT((read_crc(path.text, file->bytes, &crc) && crc == file->crc) ||
                  (read_crc(nq_open_name(path.text).text, file->bytes, &crc) && crc == file->crc));
    }
    s->last = now;
}

static nq_number_list some_of(unsigned most)
{
    char text[32];
    unsigned first = 1 + pick(most), last = first + (pick(3) ? 0 : pick(most - first + 1));
    snprintf(text, sizeof text, pick(4) ? "%u-%u" : "%u-%u,%u", first, last, 1 + pick(most));
    nq_number_list list = {0};
    CU_ASSERT(nq_number_list_take(&(const char *){text}, most, &list));
    return list;
}

static test_run random_run(void)
{
    test_run run = {.n = N, .chunk_units = pick(2) ? 0 : 20 + pick(300)};
    if (pick(2)) {
        run.parts.count = 20 + pick(3) * 20;
        run.parts.chosen = pick(3) ? nq_number_list_of(1 + pick(run.parts.count)) : some_of(3);
    }
    if (!run.parts.count || pick(2))
        run.sections = some_of(SECTIONS);
    return run;
}

/* False if it was refused, as sections that a record of format 1 crosses are. */
static bool count_and_check(const char *directory, test_run run, nq_job_name *job)
{
    test_outcome outcome = count_in(directory, run);
    *job = outcome.job;
    if (outcome.status == NQ_ERR_INPUT && strstr(outcome.error.message, "a record of format 1 crosses"))
        return false;
    CU_ASSERT_EQUAL(outcome.status, NQ_OK);
    CU_ASSERT(outcome.lacks_count ? run.parts.count > 0 : outcome.result == count_in(NULL, run).result);
    subtotals += !outcome.lacks_count;
    withheld += outcome.lacks_count;
    return true;
}

/* Puts the beginning of what a job wrote to one folder into another directory, as it was while the job ran. */
static void put_as_running(const char *from, const char *to, nq_part part, const char *job)
{
    nq_path name = nq_count_file_name(0, job), folder = nq_part_path(to, part), counts = nq_counts_path(folder.text);
    char *data;
    size_t bytes;
    CU_ASSERT_EQUAL(
        nq_read_file(nq_count_file_path(nq_part_path(from, part).text, name.text).text, &data, &bytes, NULL), NQ_OK);
    if (!data)
        return;
    put_file(counts.text, nq_open_name(name.text).text, data, pick((unsigned)bytes + 1));
    free(data);
    CU_ASSERT_EQUAL(nq_publish_copy(nq_manifest_path(to).text, nq_manifest_path(from).text,
                                    file_bytes(nq_manifest_path(from).text), NULL),
                    NQ_OK);
    nq_path manifest = nq_manifest_path(nq_part_path(from, part).text);
    CU_ASSERT_EQUAL(nq_publish_copy(nq_manifest_path(folder.text).text, manifest.text, file_bytes(manifest.text), NULL),
                    NQ_OK);
}

/* Older formats name their files alike, which is why they need `merge`. */
static bool has_old_files(const site *s)
{
    for (size_t i = 0; i < s->last.file_count; i++)
        if (!nq_job_in_name(strrchr(s->last.files[i].name, '/') + 1).text[0])
            return true;
    return false;
}

static void merge_and_check(const char *directory, const char *other)
{
    test_outcome outcome = merge_into(directory, other);
    CU_ASSERT(outcome.status == NQ_STOPPED || (outcome.status == NQ_OK && outcome.result == TOTAL));
}

static void take_step(site *s, site *other)
{
    test_run run = random_run();
    nq_part part = nq_parts_only(&run.parts);
    nq_job_name job;
    enum { JOB, KILLED_JOB, COPY_WHILE_RUNNING, MERGE, COPY, ACTIONS } action = pick(ACTIONS);
    if (action == JOB) {
        count_and_check(s->directory.text, run, &job);
    } else if (action == KILLED_JOB) {
        nq_path copy = copy_directory(s->directory.text);
        if (count_and_check(copy.text, run, &job))
            put_as_running(copy.text, s->directory.text, part, job.text);
    } else if (action == COPY_WHILE_RUNNING) {
        if (count_and_check(s->directory.text, run, &job))
            put_as_running(s->directory.text, other->directory.text, part, job.text);
    } else if (other->last.file_count) {
        if (action == MERGE || (has_old_files(s) && has_old_files(other)))
            merge_and_check(s->directory.text, other->directory.text);
        else
            copy_over(other->directory.text, s->directory.text);
        s->last.units_done = NQ_MAX(s->last.units_done, other->last.units_done);
    }
    check_site(s);
    check_site(other);
}

static void expect_same_in_any_order(const site *sites)
{
    static state forwards, backwards, twice;
    nq_path a = scratch_directory(), b = scratch_directory();
    for (int i = 0; i < SITES; i++) {
        if (sites[i].last.file_count)
            merge_and_check(a.text, sites[i].directory.text);
        if (sites[SITES - 1 - i].last.file_count)
            merge_and_check(b.text, sites[SITES - 1 - i].directory.text);
    }
    read_state(a.text, &forwards);
    read_state(b.text, &backwards);
    CU_ASSERT(forwards.units_done == backwards.units_done && forwards.lines == backwards.lines);
    for (int i = 0; i < SITES; i++)
        if (sites[i].last.file_count)
            merge_and_check(a.text, sites[i].directory.text);
    read_state(a.text, &twice);
    CU_ASSERT(twice.lines == forwards.lines && twice.file_count == forwards.file_count);
    for (size_t i = 0; i < twice.file_count; i++)
        CU_ASSERT(!strcmp(twice.files[i].name, forwards.files[i].name) && twice.files[i].crc == forwards.files[i].crc);
    test_outcome last = count_in(a.text, (test_run){.n = N});
    CU_ASSERT(last.status == NQ_OK && last.result == TOTAL && passes_verify(a.text));
}

TEST(whatever_happens_the_total_is_exact_and_nothing_is_lost)
{
    static const char *const stored[SITES] = {"format-1/prefix", "format-2/prefix"};
    static site sites[SITES];
    const char *given = getenv("NQ_SEED");
    seed = given ? strtoull(given, NULL, 10) : 3;
    printf("seed %d ", (int)seed);
    for (int campaign = 0; campaign < CAMPAIGNS && !CU_get_number_of_failures(); campaign++) {
        for (int i = 0; i < SITES; i++) {
            memset(&sites[i], 0, sizeof *sites);
            sites[i].directory = stored[i] && campaign % 3
                                     ? copy_directory(nq_path_of(NQ_TEST_DATA "/../stored/%s", stored[i]).text)
                                     : scratch_directory();
            check_site(&sites[i]);
        }
        for (int step = 0; step < STEPS; step++) {
            unsigned here = pick(SITES);
            take_step(&sites[here], &sites[(here + 1 + pick(SITES - 1)) % SITES]);
        }
        expect_same_in_any_order(sites);
    }
    CU_ASSERT(subtotals && withheld && repeats);
}
