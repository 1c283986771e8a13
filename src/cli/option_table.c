/* Every option of every command. option.h explains the columns. */
#include <stdio.h>

#include "cli/input/values.h"
#include "core/kernels/dispatch.h"

enum {
    COUNT = 1 << NQ_COUNT | 1 << NQ_DESCRIBE,
    LIST = 1 << NQ_LIST,
    CHECK = 1 << NQ_CHECK,
    ESTIMATE = 1 << NQ_ESTIMATE,
    VERIFY = 1 << NQ_VERIFY,
    STATUS = 1 << NQ_STATUS,
    MERGE = 1 << NQ_MERGE,
    WITH_BOARDS = COUNT | LIST | CHECK | ESTIMATE,
    ANY = WITH_BOARDS | VERIFY | STATUS | MERGE | 1 << NQ_REPORT
};

enum { OF_PROBLEM = NQ_OF_PROBLEM | NQ_CHOOSES_WORK | NQ_GOES_TO_SBATCH };

static const char *schedule_choice(int index)
{
    return ((const char *const[]){"dynamic", "static", NULL})[index];
}

static const char *sample_choice(int index)
{
    return index ? NULL : "all";
}

/* "split (by square colour)". Its answer lasts until its next call. */
static const char *described_method(int index)
{
    static nq_phrase phrase;
    if (index == NQ_METHOD_AUTO || !nq_method_choice(index))
        return nq_method_choice(index);
    const nq_method_spec *method = nq_method_spec_of((nq_method)index);
    snprintf(phrase.text, sizeof phrase.text, "%s (%s)", method->name, method->summary);
    return phrase.text;
}

/* Each of these names a field of nq_options, and how a value gets there. */
#define FIELD(parser, field) \
    .parse = (parser), .offset = offsetof(nq_options, field), .size = sizeof((nq_options){0}.field)
#define FLAG(field) FIELD(NULL, field)
#define NUMBER(field, from, to) FIELD(nq_parse_number, field), .least = (from), .most = (to)
#define CHOICE(field, names) FIELD(nq_parse_choice, field), .choices = (names)

// clang-format off
static const nq_option table[] = {
    {"method", .value = "METHOD", CHOICE(choices.method, nq_method_choice),
     .commands = COUNT | ESTIMATE, .flags = OF_PROBLEM,
     .heading = NQ_TUNING, .help = "", .help_choices = described_method},
    {"depth", 'k', .value = "K", NUMBER(choices.depth, 0, INT32_MAX),
     .commands = COUNT | ESTIMATE, .flags = OF_PROBLEM,
     .heading = NQ_TUNING, .help = "rows that each unit of method prefix fixes"},
    {"no-symmetry", FLAG(choices.no_symmetry),
     .commands = COUNT | ESTIMATE, .flags = OF_PROBLEM,
     .heading = NQ_TUNING, .help = "count every solution, and none by its mirror image"},
    {"schedule", .value = "SCHEDULE", CHOICE(scheduling.is_static, schedule_choice),
     .commands = COUNT,
     .heading = NQ_TUNING, .help = "as threads finish, or equal ranges: "},
    {"chunk", .value = "U", NUMBER(scheduling.chunk_units, 1, UINT64_MAX),
     .commands = COUNT,
     .heading = NQ_TUNING, .help = "hand out U units at a time; by default it adapts"},
    {"kernel", .value = "KERNEL", CHOICE(kernel, nq_kernel_choice),
     .commands = COUNT | LIST | ESTIMATE | VERIFY, .flags = NQ_GOES_TO_SBATCH,
     .heading = NQ_TUNING, .help = ""},
    {"threads", .value = "T", NUMBER(threads, 1, NQ_MAX_THREADS),
     .commands = COUNT | LIST | ESTIMATE | VERIFY,
     .heading = NQ_TUNING, .help = "for each rank or a list; all cores, or 1 under mpirun"},
    {"silence-limit", .value = "T", FIELD(nq_parse_duration, silence_s), .least = 1,
     .commands = COUNT | VERIFY,
     .heading = NQ_TUNING, .help = "end the job when a rank is silent that long (60s)"},

    {"unique", FLAG(choices.unique),
     .commands = WITH_BOARDS, .flags = OF_PROBLEM,
     .excludes = {{"section", .why = "--unique cannot go with --section: a section's subtotal holds no whole number of "
                                     "symmetry classes"},
                  {"part", .why = "--unique cannot go with --part: a part's subtotal holds no whole number of symmetry "
                                  "classes; count the parts without it, then count the whole run with it"}},
     .heading = NQ_WHICH_SOLUTIONS, .help = "only one of those that turn or mirror into each other"},
    {"prefix", .value = "0,4,7", FIELD(nq_parse_lines, prefix),
     .commands = WITH_BOARDS, .flags = OF_PROBLEM | NQ_RESTRICTS,
     .heading = NQ_WHICH_SOLUTIONS, .help = "only those that start with these columns"},
    {"dark-rows", .value = "0,1,4,5", FIELD(nq_parse_lines, dark_rows),
     .commands = WITH_BOARDS, .flags = OF_PROBLEM | NQ_RESTRICTS,
     .heading = NQ_WHICH_SOLUTIONS, .help = "only those with row + column even in exactly these rows"},
    {"one-based", FLAG(one_based),
     .commands = WITH_BOARDS, .flags = OF_PROBLEM,
     .heading = NQ_NOTATION, .help = "columns count from 1, not 0, in and out"},
    {"board", .value = "FILE", FIELD(nq_parse_text, board_file),
     .commands = WITH_BOARDS, .flags = OF_PROBLEM | NQ_RESTRICTS | NQ_READS_FILE,
     .heading = NQ_WHICH_SOLUTIONS, .help = "only those that fit it: a grid, squares, FEN, CSPLib"},
    {"grid", .value = "ROWS", FIELD(nq_parse_grid, grid),
     .commands = WITH_BOARDS, .flags = OF_PROBLEM | NQ_RESTRICTS,
     .excludes = {{"board", .why = "--grid cannot go with --board, as each gives the whole board"}},
     .heading = NQ_WHICH_SOLUTIONS, .help = "the same without a file, as in .Q../..../x.../...."},
    {"cells", .value = "'Q.x'", FIELD(nq_parse_cells, cells),
     .commands = WITH_BOARDS, .flags = OF_PROBLEM | NQ_READS_FILE,
     .needs = {"board", "--cells says how to read a board, so it needs --board FILE", ~CHECK},
     .heading = NQ_NOTATION, .help = "a grid's characters for placed, free and forbidden"},

    {"out", 'o', .value = "DIR", FIELD(nq_parse_text, directory),
     .commands = COUNT | VERIFY,
     .heading = NQ_KEEPING, .help = "keep the work in DIR; the same command resumes it"},
    {"time-limit", .value = "T", FIELD(nq_parse_duration, time_limit_s),
     .commands = COUNT | ESTIMATE | VERIFY,
     .needs = {"sample out", "--time-limit stops a recount, so it needs --sample M, or --sample all", VERIFY},
     .heading = NQ_KEEPING, .help = "stop cleanly by then: 90, 15m, 12h, [D-]HH:MM:SS",
     .estimate_help = "take that long (10s); longer gives a narrower margin"},
    {"part", .value = "I/K", FIELD(nq_parse_parts, parts),
     .commands = COUNT | ESTIMATE | VERIFY, .flags = NQ_CHOOSES_WORK | NQ_GOES_TO_SBATCH,
     .heading = NQ_KEEPING, .help = "only part I of K, from 1; or several, as in 1-3,7/16"},
    {"section", .value = "S", FIELD(nq_parse_number_list, sections), .most = NQ_MAX_SECTIONS,
     .commands = COUNT | ESTIMATE | VERIFY, .flags = NQ_CHOOSES_WORK | NQ_GOES_TO_SBATCH,
     .heading = NQ_KEEPING, .help = "only section S, from 1; or several, as in 2-4,9"},
    {"solutions", .value = "FORMAT", FIELD(nq_parse_shards, shards), .choices = nq_shard_format_choice,
     .commands = COUNT, .flags = NQ_CHOOSES_WORK | NQ_VALUE_IS_OPTIONAL,
     .needs = {"out", "--solutions needs -o DIR; to print solutions, use 'list N'", 1 << NQ_COUNT},
     .heading = NQ_KEEPING, .help = "also write the solutions: "},

    {"format", .value = "FORMAT", CHOICE(format, nq_list_format_choice),
     .commands = LIST, .flags = NQ_CHOOSES_WORK,
     .heading = NQ_OUTPUT, .help = "list them as "},
    {"limit", .value = "M", NUMBER(limit, 0, UINT64_MAX),
     .commands = LIST, .flags = NQ_CHOOSES_WORK,
     .heading = NQ_OUTPUT, .help = "list at most M solutions"},
    {"json", FLAG(json),
     .commands = ANY,
     .heading = NQ_OUTPUT, .help = "JSON in place of text"},
    {"fields", .value = "NAME,...", FIELD(nq_parse_text, fields),
     .commands = COUNT | MERGE,
     .heading = NQ_OUTPUT, .help = "only those values of --json, with tabs between them"},
    {"events", FLAG(events),
     .commands = COUNT | VERIFY,
     .heading = NQ_OUTPUT, .help = "for scripts: also print saved, stopped and finished"},
    {"ranks", FLAG(all_ranks),
     .commands = STATUS,
     .heading = NQ_OUTPUT, .help = "in status, what each rank did, even if there are many"},
    {"quiet", 'q', FLAG(quiet),
     .commands = ANY,
     .heading = NQ_OUTPUT, .help = "no progress and no summary"},
    {"help", 'h', FLAG(wants_help),
     .commands = ANY,
     .heading = NQ_OUTPUT, .help = "this text"},
    {"version", FLAG(wants_version),
     .commands = ANY,
     .heading = NQ_OUTPUT, .help = "the release and the commit"},

    {"cores", .value = "P", NUMBER(cores, 1, INT32_MAX),
     .commands = ESTIMATE,
     .excludes = {{"nodes cores-per-node memory-per-node",
                   .why = "--cores cannot go with the options for nodes, which give the cores themselves"}},
     .heading = NQ_PLANNING, .help = "the wall time on so many cores"},
    {"nodes", .value = "K", NUMBER(nodes, 1, NQ_MAX_RANKS),
     .commands = ESTIMATE,
     .heading = NQ_PLANNING, .help = "add the layout that fits, and an sbatch line,"},
    {"cores-per-node", .value = "C", NUMBER(cores_per_node, 1, NQ_MAX_THREADS),
     .commands = ESTIMATE,
     .heading = NQ_PLANNING, .help = "for nodes of so many cores"},
    {"memory-per-node", .value = "M", FIELD(nq_parse_memory, node_bytes),
     .commands = ESTIMATE,
     .heading = NQ_PLANNING, .help = "and so much memory, such as 256G"},

    {"so-far", FLAG(so_far),
     .commands = VERIFY, .flags = NQ_CHOOSES_WORK,
     .heading = NQ_CHECKING, .help = "take an unfinished run as far as it is counted"},
    {"sample", .value = "M|all", FIELD(nq_parse_sample, sample), .choices = sample_choice,
     .commands = VERIFY, .flags = NQ_CHOOSES_WORK,
     .heading = NQ_CHECKING, .help = "recount by other code M random records, or "},
    {"independent", FLAG(independent),
     .commands = VERIFY, .flags = NQ_CHOOSES_WORK,
     .needs = {"sample out", .why = "--independent needs --sample M, or --sample all"},
     .heading = NQ_CHECKING, .help = "recount by plain recursion, sharing no code"},
    {"seed", .value = "S", NUMBER(seed, 1, INT64_MAX),
     .commands = VERIFY, .flags = NQ_CHOOSES_WORK,
     .heading = NQ_CHECKING, .help = "repeat an earlier choice of records"},
    {"dry-run", FLAG(dry_run),
     .commands = VERIFY, .flags = NQ_CHOOSES_WORK,
     .needs = {"sample out", .why = "--dry-run gives the cost of a recount, so it needs --sample M, or --sample all"},
     .heading = NQ_CHECKING, .help = "only say how long the recount would take"},
    {"against", .value = "DIR", FIELD(nq_parse_text, other),
     .commands = VERIFY, .flags = NQ_CHOOSES_WORK,
     .heading = NQ_CHECKING, .help = "compare with another run, section by section"},
};
// clang-format on

_Static_assert(NQ_LENGTH(table) <= NQ_MAX_OPTIONS, "a command line has room for what each option was given");

const nq_option *nq_option_at(int row)
{
    return (size_t)row < NQ_LENGTH(table) ? &table[row] : NULL;
}

const char *nq_option_name(int row)
{
    return nq_option_at(row) ? table[row].name : NULL;
}
