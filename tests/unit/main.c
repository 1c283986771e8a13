/* Runs the CUnit suites. Each file of this folder that has tests is a suite.
 *
 *   unit-tests           all suites
 *   unit-tests ledger    those of ledger.c */
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "unit/check.h"

static nq_path scratch_root;

void register_test(const char *file, const char *name, CU_TestFunc function)
{
    if (!CU_registry_initialized())
        CU_initialize_registry();
    const char *base = strrchr(file, '/') + 1;
    nq_path suite_name = nq_path_of("%.*s", (int)strcspn(base, "."), base);
    CU_pSuite suite = CU_get_suite(suite_name.text);
    CU_add_test(suite ? suite : CU_add_suite(suite_name.text, NULL, NULL), name, function);
}

nq_path scratch_directory(void)
{
    static int made;
    nq_path path = nq_path_of("%s/%d", scratch_root.text, made++);
    CU_ASSERT_EQUAL(nq_make_directories(path.text, NULL), NQ_OK);
    return path;
}

void put_file(const char *directory, const char *name, const void *data, size_t bytes)
{
    nq_path path = nq_path_of("%s/%s", directory, name);
    CU_ASSERT(nq_make_directories(directory, NULL) == NQ_OK && nq_remove(path.text, NULL) == NQ_OK &&
              nq_append(path.text, data, bytes, false, NULL) == NQ_OK);
}

bool exists(const char *directory, const char *name)
{
    return access(nq_path_of("%s/%s", directory, name).text, F_OK) == 0;
}

uint64_t file_bytes(const char *path)
{
    nq_file_facts facts;
    CU_ASSERT_EQUAL(nq_examine(path, &facts, NULL), NQ_OK);
    return facts.size_bytes;
}

static nq_status copy_entry(const char *name, void *context, nq_error *err)
{
    const nq_path *ends = context; /* from and to */
    nq_path inner[] = {nq_path_of("%s/%s", ends[0].text, name), nq_path_of("%s/%s", ends[1].text, name)};
    if (!nq_is_no_directory(inner[0].text)) {
        NQ_TRY(nq_make_directories(inner[1].text, err));
        return nq_each_entry(inner[0].text, copy_entry, inner, err);
    }
    char *data;
    size_t bytes;
    NQ_TRY(nq_read_file(inner[0].text, &data, &bytes, err));
    put_file(ends[1].text, name, data, bytes);
    free(data);
    return NQ_OK;
}

void copy_over(const char *from, const char *to)
{
    nq_path ends[] = {nq_path_of("%s", from), nq_path_of("%s", to)};
    CU_ASSERT_EQUAL(nq_each_entry(from, copy_entry, ends, NULL), NQ_OK);
}

nq_path copy_directory(const char *original)
{
    nq_path copy = scratch_directory();
    copy_over(original, copy.text);
    return copy;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    return remove(path);
}

void remove_directory(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

int main(int argc, char **argv)
{
    const char *temporary = getenv("TMPDIR");
    scratch_root = nq_path_of("%s/nqueens-unit-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch_root.text))
        return 2;
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_ErrorCode error = argc > 1 ? CU_basic_run_suite(CU_get_suite(argv[1])) : CU_basic_run_tests();
    bool good = error == CUE_SUCCESS && CU_get_number_of_tests_run() && !CU_get_number_of_failures();
    CU_cleanup_registry();
    remove_directory(scratch_root.text);
    return !good;
}
