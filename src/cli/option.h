/* An option is one row of the table in option_table.c. Parsing, help, completion, the comparison between ranks and
 * the commands that the program prints all go by the rows.
 *
 * A new option needs its row, a field in nq_options (command_line.h), and an entry in the man page. */
#pragma once

#include <stddef.h>

#include "cli/command_line.h"

/* The headings of the help, in its order. */
typedef enum {
    NQ_KEEPING,
    NQ_WHICH_SOLUTIONS,
    NQ_NOTATION,
    NQ_OUTPUT,
    NQ_PLANNING,
    NQ_CHECKING,
    NQ_TUNING,
    NQ_HEADINGS
} nq_heading;

/* The flags of an option. */
enum {
    /* It chooses what is counted, listed or checked. So it may not come again with another value, and tasks that differ
     * in it have different work. Of any other option, the last one wins. */
    NQ_CHOOSES_WORK = 1,
    NQ_GOES_TO_SBATCH = 2, /* `estimate` hands it on to the job that it proposes */
    NQ_RESTRICTS = 4,      /* it leaves out some solutions of a board that must be named */
    NQ_READS_FILE = 8,     /* it is about the file of --board, and goes if a command gets --grid in its place */
    NQ_VALUE_IS_OPTIONAL = 16,
    NQ_OF_PROBLEM = 32 /* a run directory settles it */
};

/* What an option asks of others. */
typedef struct {
    const char *others; /* their names, with spaces between */
    const char *why;    /* the message if that is not so */
    unsigned commands;  /* for which it holds; 0 for all */
} nq_option_rule;

typedef struct nq_option nq_option;

/* Reads a value into the option's field. It fails with NQ_ERR_INPUT, naming the option and what it takes. */
typedef nq_status nq_value_parser(const nq_option *option, const char *text, void *field, nq_error *err);

struct nq_option {
    const char *name;
    char letter;
    const char *value; /* what the help calls it; NULL for a flag, whose field is a bool. FILE and DIR are paths */
    nq_value_parser *parse;
    size_t offset, size; /* of its field in nq_options */
    uint64_t least, most;
    nq_names choices;

    unsigned commands; /* a bit for each that takes it */
    unsigned flags;
    nq_option_rule needs; /* one of those */
    nq_option_rule excludes[2];

    nq_heading heading;
    const char *help;          /* the choices follow it */
    nq_names help_choices;     /* if they are to be shown with more than their names */
    const char *estimate_help; /* if it means something else there */
};

/* NULL beyond the last. */
const nq_option *nq_option_at(int row);

/* An nq_names. */
const char *nq_option_name(int row);
