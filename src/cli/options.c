#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <string.h>
#include <strings.h>

#include "cli/input/values.h"
#include "cli/operands.h"
#include "cli/spelling.h"
#include "core/kernels/dispatch.h"

enum {
    METHOD = 256,
    NO_SYMMETRY,
    KERNEL,
    THREADS,
    TIME_LIMIT,
    SILENCE_LIMIT,
    PART,
    SOLUTIONS,
    UNIQUE,
    PREFIX,
    BOARD,
    FORMAT,
    LIMIT,
    CORES,
    SAMPLE,
    SEED,
    JSON,
    VERSION,
    FIELDS,
    NODES,
    CORES_PER_NODE,
    MEMORY_PER_NODE,
    DARK_ROWS,
    SECTION,
    INDEPENDENT,
    AGAINST,
    DRY_RUN,
    SCHEDULE,
    CHUNK,
    CELLS,
    ONE_BASED
};

/* The commands that an option applies to. */
enum {
    COUNT = 1 << NQ_COUNT | 1 << NQ_DESCRIBE,
    LIST = 1 << NQ_LIST,
    ESTIMATE = 1 << NQ_ESTIMATE,
    STATUS = 1 << NQ_STATUS,
    VERIFY = 1 << NQ_VERIFY,
    CHECK = 1 << NQ_CHECK,
    ANY = COUNT | LIST | CHECK | ESTIMATE | STATUS | VERIFY | 1 << NQ_REPORT
};

static const struct {
    struct option option;
    int commands;
} table[] = {
    {{"method", required_argument, NULL, METHOD}, COUNT | ESTIMATE},
    {{"depth", required_argument, NULL, 'k'}, COUNT | ESTIMATE},
    {{"no-symmetry", no_argument, NULL, NO_SYMMETRY}, COUNT | ESTIMATE},
    {{"kernel", required_argument, NULL, KERNEL}, COUNT | LIST | ESTIMATE | VERIFY},
    {{"threads", required_argument, NULL, THREADS}, COUNT | LIST | ESTIMATE | VERIFY},
    {{"out", required_argument, NULL, 'o'}, COUNT | VERIFY},
    {{"time-limit", required_argument, NULL, TIME_LIMIT}, COUNT | ESTIMATE | VERIFY},
    {{"silence-limit", required_argument, NULL, SILENCE_LIMIT}, COUNT | VERIFY},
    {{"part", required_argument, NULL, PART}, COUNT | VERIFY},
    {{"solutions", optional_argument, NULL, SOLUTIONS}, COUNT},
    {{"unique", no_argument, NULL, UNIQUE}, COUNT | LIST | CHECK | ESTIMATE},
    {{"prefix", required_argument, NULL, PREFIX}, COUNT | LIST | ESTIMATE},
    {{"board", required_argument, NULL, BOARD}, COUNT | LIST | ESTIMATE},
    {{"format", required_argument, NULL, FORMAT}, LIST},
    {{"limit", required_argument, NULL, LIMIT}, LIST},
    {{"cores", required_argument, NULL, CORES}, ESTIMATE},
    {{"sample", required_argument, NULL, SAMPLE}, VERIFY},
    {{"seed", required_argument, NULL, SEED}, VERIFY},
    {{"json", no_argument, NULL, JSON}, ANY},
    {{"quiet", no_argument, NULL, 'q'}, ANY},
    {{"help", no_argument, NULL, 'h'}, ANY},
    {{"version", no_argument, NULL, VERSION}, ANY},
    {{"fields", required_argument, NULL, FIELDS}, COUNT},
    {{"nodes", required_argument, NULL, NODES}, ESTIMATE},
    {{"cores-per-node", required_argument, NULL, CORES_PER_NODE}, ESTIMATE},
    {{"memory-per-node", required_argument, NULL, MEMORY_PER_NODE}, ESTIMATE},
    {{"dark-rows", required_argument, NULL, DARK_ROWS}, COUNT | LIST | ESTIMATE},
    {{"section", required_argument, NULL, SECTION}, COUNT | VERIFY},
    {{"independent", no_argument, NULL, INDEPENDENT}, VERIFY},
    {{"against", required_argument, NULL, AGAINST}, VERIFY},
    {{"dry-run", no_argument, NULL, DRY_RUN}, VERIFY},
    {{"schedule", required_argument, NULL, SCHEDULE}, COUNT},
    {{"chunk", required_argument, NULL, CHUNK}, COUNT},
    {{"cells", required_argument, NULL, CELLS}, COUNT | LIST | CHECK | ESTIMATE},
    {{"one-based", no_argument, NULL, ONE_BASED}, COUNT | LIST | CHECK | ESTIMATE},
};

/* The rows of release 1.0. An abbreviation that named one of them, such as --core, still does. */
enum { RELEASED_ROWS = 22 };

static const char *option_name(int row)
{
    return (size_t)row < NQ_LENGTH(table) ? table[row].option.name : NULL;
}

unsigned nq_option_commands(const char *name)
{
    int row = nq_names_find(option_name, name);
    return row < 0 ? 0 : (unsigned)table[row].commands;
}

static const char *schedule_choice(int index)
{
    return ((const char *const[]){"dynamic", "static", NULL})[index];
}

static nq_status parse_int(const char *name, const char *text, int least, int most, int *value, nq_error *err)
{
    uint64_t wide;
    NQ_TRY(nq_parse_number(name, text, least, most, &wide, err));
    *value = (int)wide;
    return NQ_OK;
}

static nq_status apply_choice(nq_options *o, int code, const char *name, const char *text, nq_error *err)
{
    int i;
    if (code == METHOD) {
        NQ_TRY(nq_parse_choice(name, text, nq_method_choice, &i, err));
        o->choices.method = (nq_method)i;
    } else if (code == KERNEL) {
        NQ_TRY(nq_parse_choice(name, text, nq_kernel_choice, &i, err));
        o->kernel = nq_kernel_choice(i);
    } else if (code == FORMAT) {
        NQ_TRY(nq_parse_choice(name, text, nq_list_format_choice, &i, err));
        o->format = (nq_list_format)i;
    } else if (code == SCHEDULE) {
        NQ_TRY(nq_parse_choice(name, text, schedule_choice, &i, err));
        o->scheduling.is_static = i;
    } else {
        NQ_TRY(nq_parse_choice(name, text, nq_shard_format_choice, &i, err));
        o->shards = (nq_shard_format)(NQ_SHARDS_TEXT + i);
    }
    return nq_shard_format_check(o->shards, err);
}

static nq_status apply_check(nq_options *o, int code, const char *name, const char *text, nq_error *err)
{
    if (code == SEED)
        return nq_parse_number(name, text, 1, INT64_MAX, &o->seed, err);
    if (code == SECTION) {
        int section;
        NQ_TRY(parse_int(name, text, 1, NQ_MAX_SECTIONS, &section, err));
        o->section = section;
        return NQ_OK;
    }
    if (strcasecmp(text, "all") != 0 && nq_parse_number(name, text, 1, UINT64_MAX, &o->sample, NULL) != NQ_OK)
        return nq_fail(err, NQ_ERR_INPUT, "--sample takes a number of records from 1 up, or all, not '%s'", text);
    if (!strcasecmp(text, "all") || o->sample > INT64_MAX) /* no run has more, and JSON holds no more */
        o->sample = NQ_SAMPLE_ALL;
    return NQ_OK;
}

static void apply_flag(nq_options *o, int code)
{
    o->choices.no_symmetry |= code == NO_SYMMETRY;
    o->choices.unique |= code == UNIQUE;
    o->independent |= code == INDEPENDENT;
    o->dry_run |= code == DRY_RUN;
    o->one_based |= code == ONE_BASED;
    o->json |= code == JSON;
    o->quiet |= code == 'q';
    o->command = code == 'h' ? NQ_HELP : code == VERSION ? NQ_SHOW_VERSION : o->command;
}

static nq_status apply(nq_options *o, int code, const char *name, const char *text, nq_error *err)
{
    switch (code) {
    case SOLUTIONS:
        o->choices.listed = true;
        return text ? apply_choice(o, code, name, text, err) : NQ_OK;
    case METHOD:
    case KERNEL:
    case FORMAT:
    case SCHEDULE:
        return apply_choice(o, code, name, text, err);
    case 'k':
        return parse_int(name, text, 0, INT32_MAX, &o->choices.depth, err);
    case THREADS:
        return parse_int(name, text, 1, NQ_MAX_THREADS, &o->threads, err);
    case CORES:
        return parse_int(name, text, 1, INT32_MAX, &o->cores, err);
    case NODES:
        return parse_int(name, text, 1, NQ_MAX_RANKS, &o->nodes, err);
    case CORES_PER_NODE:
        return parse_int(name, text, 1, NQ_MAX_THREADS, &o->cores_per_node, err);
    case MEMORY_PER_NODE:
        return nq_parse_memory(name, text, &o->node_bytes, err);
    case FIELDS:
        o->fields = text;
        return NQ_OK;
    case LIMIT:
        return nq_parse_number(name, text, 0, UINT64_MAX, &o->limit, err);
    case CHUNK:
        return nq_parse_number(name, text, 1, UINT64_MAX, &o->scheduling.chunk_units, err);
    case CELLS:
        o->cells_text = text;
        return nq_parse_cells(text, o->cells, err);
    case SEED:
    case SAMPLE:
    case SECTION:
        return apply_check(o, code, name, text, err);
    case TIME_LIMIT:
        return nq_parse_duration(name, text, &o->time_limit_s, err);
    case SILENCE_LIMIT:
        NQ_TRY(nq_parse_duration(name, text, &o->silence_s, err));
        return o->silence_s >= 1 ? NQ_OK : nq_fail(err, NQ_ERR_INPUT, "--silence-limit must be a second or more");
    case PART:
        return nq_parse_part(text, &o->part, err);
    case PREFIX:
        return nq_parse_lines(name, "columns", text, o->prefix, &o->prefix_length, err);
    case DARK_ROWS:
        return nq_parse_lines(name, "rows", text, o->dark_rows, &o->dark_row_count, err);
    case 'o':
    case BOARD:
    case AGAINST:
        *(code == 'o' ? &o->directory : code == BOARD ? &o->board_file : &o->other) = text;
        return *text ? NQ_OK : nq_fail(err, NQ_ERR_INPUT, "--%s needs a name, not an empty one", name);
    default:
        apply_flag(o, code);
        return NQ_OK;
    }
}

/* `word` is the argument that getopt_long was reading. */
static nq_status fail_option(nq_options *o, int code, const char *word, nq_error *err)
{
    if (code == ':')
        return nq_fail(err, NQ_ERR_INPUT, "%s needs a value", word);
    if (isdigit((unsigned char)word[1]))
        return nq_parse_sizes(word, &o->first_n, &o->last_n, &o->range, err);
    if (optopt && word[1] == '-')
        return nq_fail(err, NQ_ERR_INPUT, "%.*s takes no value", (int)strcspn(word, "="), word);
    const char *meant = word[1] == '-' ? nq_nearest_name(option_name, word + 2) : NULL;
    if (meant)
        return nq_fail(err, NQ_ERR_INPUT, "unknown option '%s'; did you mean --%s?", word, meant);
    return nq_fail(err, NQ_ERR_INPUT, "unknown option '%s'; try --help", word);
}

static void add_word(nq_operands *a, const char *word)
{
    if (a->count < NQ_LENGTH(a->words))
        a->words[a->count++] = word;
}

/* getopt_long with the first so many rows of the table. */
static int next_option(const nq_options *o, size_t rows)
{
    struct option options[NQ_LENGTH(table) + 1] = {{0}};
    for (size_t i = 0; i < rows; i++)
        options[i] = table[i].option;
    return getopt_long(o->argc, o->argv, "-:k:o:qh", options, NULL);
}

/* `given` gets a bit for each row of the table. */
static nq_status read_options(nq_options *o, nq_operands *a, uint64_t *given, nq_error *err)
{
    optind = 0;
    for (int at = 1, code; (code = next_option(o, NQ_LENGTH(table))) != -1; at = optind) {
        if (code == '?' && !strncmp(o->argv[at], "--", 2)) {
            optind = at;
            code = next_option(o, RELEASED_ROWS);
        }
        if (code == '?' || code == ':')
            return fail_option(o, code, o->argv[at], err);
        if (code == 1)
            add_word(a, optarg);
        for (size_t i = 0; i < NQ_LENGTH(table); i++)
            if (table[i].option.val == code) {
                *given |= UINT64_C(1) << i;
                NQ_TRY(apply(o, code, table[i].option.name, optarg, err));
            }
    }
    for (; optind < o->argc; optind++) /* after -- */
        add_word(a, o->argv[optind]);
    return NQ_OK;
}

static nq_status check_together(const nq_options *o, nq_error *err)
{
    bool lacks_n = 1 << o->command & COUNT && o->first_n == NQ_N_NOT_GIVEN && !o->board_file;
    bool needs_sample = o->command == NQ_VERIFY && !o->sample && !o->audit;
    const struct {
        bool wrong;
        const char *why;
    } rules[] = {
        {o->choices.listed && !o->directory && o->command != NQ_DESCRIBE,
         "--solutions needs -o DIR; to print solutions, use 'list N'"},
        {lacks_n && o->prefix_length, "--prefix needs N"},
        {lacks_n && o->dark_row_count, "--dark-rows needs N"},
        {o->cores && (o->nodes || o->cores_per_node || o->node_bytes),
         "--cores cannot go with the options for nodes, which give the cores themselves"},
        {o->cells[0] && !o->board_file && !o->checked_file,
         "--cells says how to read a board, so it needs --board FILE"},
        {o->range && o->command == NQ_LIST, "list takes one N, not a range"},
        {o->range && o->board_file, "--board fixes N, so it cannot go with a range"},
        {o->command == NQ_LIST && o->directory && (o->board_file || o->prefix_length || o->dark_row_count),
         "list DIR prints the run as it was counted, so it takes no --prefix, --board or --dark-rows"},
        {needs_sample && o->independent, "--independent needs --sample M, or --sample all"},
        {needs_sample && o->dry_run, "--dry-run gives the cost of a recount, so it needs --sample M, or --sample all"},
        {needs_sample && o->time_limit_s > 0, "--time-limit stops a recount, so it needs --sample M, or --sample all"},
        {o->choices.unique && o->section,
         "--unique cannot go with --section: a section's subtotal holds no whole number of symmetry classes"},
        {o->choices.unique && o->part.count,
         "--unique cannot go with --part: a part's subtotal holds no whole number of symmetry classes; count the parts "
         "without it, then add it to the command that merges them"},
    };
    for (size_t i = 0; i < NQ_LENGTH(rules); i++)
        if (rules[i].wrong)
            return nq_fail(err, NQ_ERR_INPUT, "%s", rules[i].why);
    return NQ_OK;
}

/* For the option of that row, which is not one of this command's. */
static nq_status fail_command(const nq_options *o, const nq_operands *a, size_t row, nq_error *err)
{
    int owner = nq_lowest((uint32_t)table[row].commands);
    const char *name = table[row].option.name, *command = nq_command_name((int)o->command);
    if (o->command != NQ_COUNT || owner != NQ_LIST)
        return nq_fail(err, NQ_ERR_INPUT, "--%s does not apply to %s; it is an option of %s", name, command,
                       nq_command_name(owner));
    return nq_fail(err, NQ_ERR_INPUT,
                   "--%s does not apply to count; to print solutions, use 'nqueens-mpi list %s --%s %s'", name,
                   a->taken < a->count ? a->words[a->taken] : "N", name,
                   table[row].option.val == FORMAT ? nq_list_format_choice((int)o->format) : nq_decimal(o->limit).text);
}

nq_status nq_options_parse(nq_options *o, int argc, char **argv, nq_error *err)
{
    *o = (nq_options){.argc = argc,
                      .argv = argv,
                      .first_n = NQ_N_NOT_GIVEN,
                      .last_n = NQ_N_NOT_GIVEN,
                      .choices.depth = NQ_DEPTH_AUTO,
                      .kernel = "auto",
                      .silence_s = 60,
                      .limit = UINT64_MAX};
    nq_operands a = {0};
    uint64_t given = 0;
    NQ_TRY(read_options(o, &a, &given, err));
    NQ_TRY(nq_operands_read_command(o, &a, err));
    if (o->command == NQ_HELP || o->command == NQ_SHOW_VERSION)
        return NQ_OK;
    for (size_t i = 0; i < NQ_LENGTH(table); i++)
        if (given >> i & 1 && !(table[i].commands >> o->command & 1) &&
            !(o->describes_verify && table[i].option.val == FIELDS))
            return fail_command(o, &a, i, err);
    NQ_TRY(nq_operands_read_rest(o, &a, err));
    if (o->command == NQ_LIST && o->json)
        o->format = NQ_FORMAT_JSON;
    NQ_TRY(check_together(o, err));
    if (o->describes_verify)
        o->command = NQ_DESCRIBE;
    return NQ_OK;
}
