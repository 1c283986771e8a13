/* Counts and lists N-Queens solutions in one process. Needs no MPI.
 *
 * Every function may be called from several threads at once. None prints or exits. */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NQ_MAX_N = 32,
    NQ_TOTAL_CHARS = 40, /* the decimal digits of 2^128, and a NUL */
    NQ_MESSAGE_CHARS = 1024
};

/* The values are the exit codes of nqueens-mpi. */
typedef enum {
    NQ_OK = 0,
    NQ_ERR_SYSTEM = 1, /* out of memory, or another failure at run time */
    NQ_ERR_INPUT = 2,  /* the request makes no sense */
    NQ_ERR_CHECK = 3,  /* a result failed a check */
    NQ_STOPPED = 75    /* asked to stop before the end */
} nq_status;

/* A call that fails puts a sentence here. Callers who do not want it pass NULL. */
typedef struct {
    char message[NQ_MESSAGE_CHARS];
} nq_error;

/* high * 2^64 + low. The number of solutions exceeds 64 bits from N = 29. */
typedef struct {
    uint64_t high, low;
} nq_total;

typedef enum {
    NQ_METHOD_AUTO,
    NQ_METHOD_PREFIX, /* row by row */
    NQ_METHOD_SPLIT   /* by square colour: far faster on large boards, but it cannot list */
} nq_method;

/* Follows a count. `done` is the share of its units that are finished. It never falls, and it is 0 in the first call
 * and 1 only in the last, which comes once the count has succeeded. In between, calls come about ten times a second,
 * always on the thread that called nq_count. Returns true to go on, and false to cancel. */
typedef bool (*nq_watcher)(double done, void *context);

/* Zero is the default of every field, so write (nq_query){.n = 12}. */
typedef struct {
    int n;             /* 0..NQ_MAX_N */
    const char *board; /* n * n characters, row by row: 'Q' placed, '.' free, 'x' forbidden */
    const int *prefix; /* the columns, from 0, of the queens in the first rows */
    int prefix_length;
    bool unique; /* only the least solution of each symmetry class; not with board, prefix or dark_rows */
    nq_method method;
    const char *kernel; /* "portable", "avx2", "avx512" or "neon"; by default the best that the CPU has */
    int threads;        /* by default one */
    /* Only solutions whose dark queens, those with row + column even, stand in exactly these rows. They count from 0
     * and may come in any order. A count of 0 asks for no such thing. */
    const int *dark_rows;
    int dark_row_count;
    bool no_symmetry;   /* for nq_count: find every solution, not one for all its images. Slower, for cross-checks */
    nq_watcher watcher; /* for nq_count */
    void *watcher_context;
    void *reserved[8]; /* leave zero: room for later fields, so that the size of a query never changes */
} nq_query;

/* A count that its watcher cancels ends within moments, with NQ_STOPPED. Only NQ_OK changes the total. */
nq_status nq_count(const nq_query *query, nq_total *total, nq_error *err);

/* Receives a solution: the queen of row r is in columns[r]. The array lasts until the call returns.
 * Returns true to go on and false to stop. */
typedef bool (*nq_visitor)(const uint8_t *columns, int n, void *context);

/* Visits the solutions in lexicographic order, in bounded memory. The visitor always runs on the caller's thread.
 * A visitor that stops early is no failure: the result is NQ_OK. */
nq_status nq_list(const nq_query *query, nq_visitor visit, void *context, nq_error *err);

/* The same solutions, for a caller who fetches them in batches. One thread at a time may use a listing. */
typedef struct nq_listing nq_listing;

typedef struct {
    const uint8_t *columns; /* `count` solutions of n bytes each. They last until the next call on the listing */
    size_t count;           /* may be 0 in any batch */
    double done;            /* a rough share of the search, which never falls and is 1 in the last batch */
    bool is_last;
} nq_batch;

/* The query need not outlive this call. Any other threads search a few batches ahead, and then sleep. */
nq_status nq_listing_open(const nq_query *query, nq_listing **listing, nq_error *err);

/* Returns within moments, even where solutions are hours apart. After the last batch, it gives empty last ones. */
nq_status nq_listing_next(nq_listing *listing, nq_batch *batch, nq_error *err);

/* Ends the search at any point, and frees it. It takes NULL too. */
void nq_listing_close(nq_listing *listing);

/* Writes the total in decimal and returns text. */
char *nq_total_format(nq_total total, char text[NQ_TOTAL_CHARS]);

/* The release, such as "2.0.0". */
const char *nq_version(void);

#ifdef __cplusplus
}
#endif

#endif
