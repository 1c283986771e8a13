/* The commit and the compiler that this program was built from, for --version and a job's log. */
#pragma once

enum { NQ_COMMIT_CHARS = 80, NQ_COMPILER_CHARS = 48 };

/* Holds no pointer, so it can be sent to another rank. */
typedef struct {
    char commit[NQ_COMMIT_CHARS]; /* ends in "-modified" if the sources differ from it; or is "unknown" */
    char compiler[NQ_COMPILER_CHARS];
} nq_build;

extern const nq_build nq_this_build;
