#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/table.h"
#include "cli/input/values.h"
#include "cli/operands.h"
#include "cli/spelling.h"

/* What getopt_long returns: a letter, one of these, or FIRST_ROW plus the row of a long option. */
enum { END = -1, OPERAND = 1, UNKNOWN = '?', NO_VALUE = ':', FIRST_ROW = 256 };

static bool is_among(const char *name, const char *names)
{
    for (size_t length; *names; names += length + (names[length] == ' '))
        if ((length = strcspn(names, " ")) == strlen(name) && !strncmp(names, name, length))
            return true;
    return false;
}

/* Reads the next argument. An option comes as FIRST_ROW plus its row, also if it was given by its letter. */
static int next_word(const nq_options *o)
{
    struct option longs[NQ_MAX_OPTIONS + 1] = {{0}};
    char letters[2 * NQ_MAX_OPTIONS + 3] = "-:", *letter = letters + 2;
    const nq_option *option;
    for (int row = 0; (option = nq_option_at(row)); row++) {
        int takes = option->flags & NQ_VALUE_IS_OPTIONAL ? optional_argument : option->value != NULL;
        longs[row] = (struct option){option->name, takes, NULL, FIRST_ROW + row};
        if (option->letter)
            letter = stpcpy(letter, (char[]){option->letter, takes ? ':' : '\0', '\0'});
    }
    int code = getopt_long(o->argc, o->argv, letters, longs, NULL);
    for (int row = 0; nq_option_at(row); row++)
        if (code == nq_option_at(row)->letter)
            return FIRST_ROW + row;
    return code;
}

const void *nq_option_value(const nq_options *o, const nq_option *option, size_t *bytes)
{
    const char *field = (const char *)o + option->offset, *text;
    *bytes = option->size;
    if (option->parse != nq_parse_text && option->parse != nq_parse_grid)
        return field;
    memcpy(&text, field, sizeof text);
    *bytes = text ? strlen(text) + 1 : 0;
    return text ? text : "";
}

static nq_status apply(nq_options *o, int row, const char *text, nq_error *err)
{
    const nq_option *option = nq_option_at(row);
    void *field = (char *)o + option->offset;
    const char *earlier = o->given[row];
    if (!text) {
        o->given[row] = earlier ? earlier : "";
        if (!option->value)
            *(bool *)field = true;
        return NQ_OK;
    }
    nq_options before = *o;
    NQ_TRY(option->parse(option, text, field, err));
    o->given[row] = text;
    size_t bytes, earlier_bytes;
    const void *value = nq_option_value(o, option, &bytes),
               *earlier_value = nq_option_value(&before, option, &earlier_bytes);
    if (earlier && *earlier && option->flags & NQ_CHOOSES_WORK &&
        (bytes != earlier_bytes || memcmp(value, earlier_value, bytes) != 0))
        return nq_fail(err, NQ_ERR_INPUT, "--%s is given twice, as '%s' and as '%s'; keep the one that is meant",
                       option->name, earlier, text);
    return NQ_OK;
}

/* "--no-symmetry or --nodes" for "no". The text is empty if no option begins so. An '=' ends the word. */
static nq_phrase options_beginning_with(const char *word)
{
    nq_phrase names = {""};
    size_t length = strcspn(word, "=");
    for (int row = 0; length && nq_option_name(row); row++) {
        size_t used = strlen(names.text);
        if (!strncmp(nq_option_name(row), word, length))
            snprintf(names.text + used, sizeof names.text - used, "%s--%s", used ? " or " : "", nq_option_name(row));
    }
    return names;
}

/* `word` is the argument that getopt_long was reading. */
static nq_status fail_option(nq_options *o, int code, const char *word, nq_error *err)
{
    if (code == NO_VALUE)
        return nq_fail(err, NQ_ERR_INPUT, "%s needs a value", word);
    if (isdigit((unsigned char)word[1]))
        return nq_parse_sizes(word, NQ_MAX_N, o, err);
    if (optopt && word[1] == '-')
        return nq_fail(err, NQ_ERR_INPUT, "%.*s takes no value", (int)strcspn(word, "="), word);
    nq_phrase candidates = options_beginning_with(word[1] == '-' ? word + 2 : "");
    if (candidates.text[0])
        return nq_fail(err, NQ_ERR_INPUT, "%.*s is ambiguous; it could be %s", (int)strcspn(word, "="), word,
                       candidates.text);
    const char *meant = word[1] == '-' ? nq_nearest_name(nq_option_name, word + 2) : NULL;
    if (meant)
        return nq_fail(err, NQ_ERR_INPUT, "unknown option '%s'; did you mean --%s?", word, meant);
    return nq_fail(err, NQ_ERR_INPUT, "unknown option '%s'; try --help", word);
}

static void add_word(nq_operands *a, const char *word)
{
    if (a->count < NQ_LENGTH(a->words))
        a->words[a->count++] = word;
}

static nq_status read_options(nq_options *o, nq_operands *a, nq_error *err)
{
    o->option_of_word = calloc(o->argc, sizeof(const nq_option *));
    if (!o->option_of_word)
        return nq_fail_memory(err);
    optind = 0;
    for (int at = 1, code; (code = next_word(o)) != END; at = optind) {
        for (int word = at; code >= FIRST_ROW && word < optind; word++)
            o->option_of_word[word] = nq_option_at(code - FIRST_ROW);
        if (code == OPERAND)
            add_word(a, optarg);
        else
            NQ_TRY(code < FIRST_ROW ? fail_option(o, code, o->argv[at], err) : apply(o, code - FIRST_ROW, optarg, err));
    }
    for (; optind < o->argc; optind++) /* after -- */
        add_word(a, o->argv[optind]);
    return NQ_OK;
}

/* Whether one of these options is given. */
static bool has_any(const nq_options *o, const char *names)
{
    for (int row = 0; nq_option_at(row); row++)
        if (o->given[row] && is_among(nq_option_name(row), names))
            return true;
    return false;
}

static bool holds_for(const nq_option_rule *rule, nq_command command)
{
    return rule->others && (!rule->commands || rule->commands >> command & 1);
}

/* For an option that is given, and that the command takes. */
static nq_status check_rules(const nq_options *o, const nq_option *option, nq_error *err)
{
    if (holds_for(&option->needs, o->command) && !has_any(o, option->needs.others))
        return nq_fail(err, NQ_ERR_INPUT, "%s", option->needs.why);
    for (const nq_option_rule *rule = option->excludes; rule < option->excludes + NQ_LENGTH(option->excludes); rule++)
        if (holds_for(rule, o->command) && has_any(o, rule->others))
            return nq_fail(err, NQ_ERR_INPUT, "%s", rule->why);
    if (o->command == NQ_ESTIMATE && o->directory && option->flags & NQ_OF_PROBLEM)
        return nq_fail(err, NQ_ERR_INPUT, "estimate DIR takes the problem from the run, so it takes no --%s",
                       option->name);
    if (!(option->flags & NQ_RESTRICTS) || o->command == NQ_CHECK)
        return NQ_OK;
    if (o->command == NQ_LIST && o->directory)
        return nq_fail(err, NQ_ERR_INPUT, "list DIR prints the run as it was counted, so it takes no --%s",
                       option->name);
    if (o->first_n == NQ_N_NOT_GIVEN && !nq_has_board(o))
        return nq_fail(err, NQ_ERR_INPUT, "--%s needs N", option->name);
    return NQ_OK;
}

/* What no one option is to blame for. */
static nq_status check_together(const nq_options *o, nq_error *err)
{
    if (o->range && o->command == NQ_LIST)
        return nq_fail(err, NQ_ERR_INPUT, "list takes one N, not a range");
    if (o->range && nq_has_board(o))
        return nq_fail(err, NQ_ERR_INPUT, "--%s fixes N, so it cannot go with a range", o->grid ? "grid" : "board");
    if (o->json && has_any(o, "format") && o->format != NQ_FORMAT_JSON)
        return nq_fail(err, NQ_ERR_INPUT, "--json means --format json, so it cannot go with --format %s",
                       nq_list_format_choice((int)o->format));
    if (o->board_file && o->checked_file && !strcmp(o->board_file, "-") && !strcmp(o->checked_file, "-"))
        return nq_fail(err, NQ_ERR_INPUT, "standard input cannot be both the --board and the file to check");
    return NQ_OK;
}

static nq_status check_command(const nq_options *o, const nq_operands *a, int row, nq_error *err)
{
    const nq_option *option = nq_option_at(row);
    /* `describe verify` takes what verify does, and what chooses its own output. */
    if (option->commands >> o->command & 1 ||
        (o->describes_verify && option->commands >> NQ_DESCRIBE & 1 && option->heading == NQ_OUTPUT))
        return NQ_OK;
    int owner = nq_lowest(option->commands);
    if (o->command != NQ_COUNT || owner != NQ_LIST)
        return nq_fail(err, NQ_ERR_INPUT, "--%s does not apply to %s; it is an option of %s", option->name,
                       nq_command_name((int)o->command), nq_command_name(owner));
    return nq_fail(err, NQ_ERR_INPUT,
                   "--%s does not apply to count; to print solutions, use 'nqueens-mpi list %s --%s %s'", option->name,
                   a->taken < a->count ? a->words[a->taken] : "N", option->name, o->given[row]);
}

nq_status nq_options_parse(nq_options *o, int argc, char **argv, nq_error *err)
{
    *o = (nq_options){.argc = argc,
                      .argv = argv,
                      .first_n = NQ_N_NOT_GIVEN,
                      .last_n = NQ_N_NOT_GIVEN,
                      .choices.depth = NQ_DEPTH_AUTO,
                      .silence_s = 60,
                      .limit = UINT64_MAX};
    nq_operands a = {0};
    NQ_TRY(read_options(o, &a, err));
    o->command = o->wants_help ? NQ_HELP : o->wants_version ? NQ_SHOW_VERSION : NQ_COUNT;
    o->choices.listed = has_any(o, "solutions");
    NQ_TRY(nq_operands_read_command(o, &a, err));
    if (o->command == NQ_HELP || o->command == NQ_SHOW_VERSION)
        return NQ_OK;
    for (int row = 0; nq_option_at(row); row++)
        if (o->given[row])
            NQ_TRY(check_command(o, &a, row, err));
    NQ_TRY(nq_operands_read_rest(o, &a, err));
    for (int row = 0; nq_option_at(row); row++)
        if (o->given[row])
            NQ_TRY(check_rules(o, nq_option_at(row), err));
    NQ_TRY(check_together(o, err));
    if (o->command == NQ_LIST && o->json)
        o->format = NQ_FORMAT_JSON;
    if (o->describes_verify)
        o->command = NQ_DESCRIBE;
    return NQ_OK;
}
