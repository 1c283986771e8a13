/* Runs the CUnit suites: all of them, or the one named, such as "ledger". */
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

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    return remove(path);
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
    nftw(scratch_root.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return !good;
}
