/* What a command line asks for, once options.h has parsed it. */
#pragma once

#include "boards/printer.h"
#include "boards/puzzle.h"
#include "core/methods.h"
#include "os/launch.h"
#include "schedule/schedule.h"
#include "store/manifest.h"

/* The rows of commands/table.c, in the order of the help. */
typedef enum {
    NQ_COUNT,
    NQ_LIST,
    NQ_CHECK,
    NQ_ESTIMATE,
    NQ_STATUS,
    NQ_MERGE,
    NQ_VERIFY,
    NQ_REPORT,
    NQ_DESCRIBE,
    NQ_HELP,
    NQ_SHOW_VERSION
} nq_command;

enum { NQ_MAX_FURTHER = 1024 }; /* directories after the first, of report or merge */
enum { NQ_N_NOT_GIVEN = -1 };   /* it is then the board file's, or else the run directory's */

enum { NQ_MAX_OPTIONS = 64 }; /* rows of the table */

/* Some rows, or some columns. */
typedef struct {
    int items[NQ_MAX_N], count;
} nq_lines;

typedef struct {
    int argc;
    char **argv;
    const struct nq_option **option_of_word; /* for each of argv; NULL for an operand */
    const char *given[NQ_MAX_OPTIONS]; /* for each row of the table: its value as typed, "" if it has none, or NULL */
    nq_launch launch;
    bool in_farm; /* the launch has other tasks, and they have work of their own */

    nq_command command;
    nq_command topic;  /* of NQ_HELP; itself for all commands */
    bool lists_values; /* `help values`, for the shell's completion */
    int first_n, last_n;
    bool range;
    const char *directory; /* -o of a count, or the subject of list, status, verify, report or merge */
    bool describes_verify; /* the command is describe, and the rest are the arguments of verify */

    nq_choices choices;
    const char *board_file, *grid, *checked_file;
    /* The board, as --grid takes it, once it has been read from a pipe or another file that cannot be read again. */
    const char *_Atomic piped_board;
    nq_alphabet cells;
    bool one_based; /* the prefix is kept as it was given */
    nq_lines prefix, dark_rows;
    nq_shard_format shards; /* NQ_SHARDS_NONE with choices.listed: no format was named */
    nq_parts parts;
    nq_number_list sections;

    const char *audit, *other; /* of verify: -o and --against */
    uint64_t sample, seed;
    bool independent, dry_run, so_far;
    const char *further[NQ_MAX_FURTHER]; /* the audits of report, or the other directories of merge */
    size_t further_count;

    int kernel;                                /* among nq_kernel_choice */
    int threads, cores, nodes, cores_per_node; /* each of these, and the next, is 0 if not given */
    uint64_t node_bytes;
    double time_limit_s, silence_s;
    nq_scheduling scheduling;

    nq_list_format format;
    uint64_t limit;
    const char *fields;
    bool json, events, quiet, all_ranks, wants_help, wants_version;
} nq_options;

static inline bool nq_has_board(const nq_options *options)
{
    return options->board_file || options->grid;
}
