#include "cli/operands.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/commands/table.h"
#include "cli/input/values.h"
#include "cli/spelling.h"

/* The commands but count, which N alone asks for, and version. */
static const char *command_to_suggest(int index)
{
    return index < NQ_HELP ? nq_command_name(index + 1) : NULL;
}

static nq_status fail_command(const char *word, nq_error *err)
{
    const char *meant = nq_nearest_name(nq_command_name, word);
    if (meant)
        return nq_fail(err, NQ_ERR_INPUT, "'%s' is neither N nor a command; did you mean '%s'?", word, meant);
    if (strpbrk(word, "./"))
        return nq_fail(
            err, NQ_ERR_INPUT,
            "'%s' is neither N nor a command; a file goes after --board or check, and a run after -o or status", word);
    return nq_fail(err, NQ_ERR_INPUT, "'%s' is neither N nor one of %s", word, nq_names_text(command_to_suggest).text);
}

static nq_status read_topic(nq_options *o, const char *word, bool must_be_command, nq_error *err)
{
    int command = word ? nq_names_find(nq_command_name, word) : -1;
    o->command = NQ_HELP;
    o->lists_values = word && !strcmp(word, "values");
    o->topic = command >= 0                            ? NQ_MIN((nq_command)command, NQ_HELP)
               : word && isdigit((unsigned char)*word) ? NQ_COUNT
                                                       : NQ_HELP;
    return must_be_command && word && command < 0 && o->topic == NQ_HELP && !o->lists_values ? fail_command(word, err)
                                                                                             : NQ_OK;
}

nq_status nq_operands_read_command(nq_options *o, nq_operands *operands, nq_error *err)
{
    const char *word = operands->words[0];
    if (o->command == NQ_HELP)
        return read_topic(o, word, false, err);
    if (!word || o->command == NQ_SHOW_VERSION)
        return NQ_OK;
    int command = nq_names_find(nq_command_name, word);
    if (command == NQ_HELP)
        return read_topic(o, operands->words[1], true, err);
    if (command < 0 && (isalpha((unsigned char)*word) || strchr(word, '/')))
        return fail_command(word, err);
    if (command < 0 && operands->count > 1 && nq_names_find(nq_command_name, operands->words[1]) >= 0)
        return nq_fail(err, NQ_ERR_INPUT, "the command comes first, as in 'nqueens-mpi %s %s'", operands->words[1],
                       word);
    if (command < 0)
        return NQ_OK;
    o->describes_verify = command == NQ_DESCRIBE && operands->count > 1 && !strcasecmp(operands->words[1], "verify");
    o->command = o->describes_verify ? NQ_VERIFY : (nq_command)command;
    operands->taken = 1 + o->describes_verify;
    return NQ_OK;
}

static bool looks_like_n(const char *word)
{
    return isdigit((unsigned char)*word) && !word[strspn(word, "0123456789.")];
}

static nq_status read_subject(nq_options *o, const char *subject, nq_error *err)
{
    bool takes_directory = nq_command_spec_of(o->command)->needs_run;
    if (o->command == NQ_VERIFY)
        o->audit = o->directory;
    if (!subject && takes_directory)
        return nq_fail(err, NQ_ERR_INPUT, "%s needs a run directory", nq_command_name((int)o->command));
    if (!subject && !nq_has_board(o) && !o->directory)
        return nq_fail(err, NQ_ERR_INPUT, "N is missing, as in 'nqueens-mpi %s%s12'; try --help",
                       o->command == NQ_COUNT ? "" : nq_command_name((int)o->command),
                       o->command == NQ_COUNT ? "" : " ");
    if (!subject)
        return NQ_OK;
    if (takes_directory || ((o->command == NQ_LIST || o->command == NQ_ESTIMATE) && !looks_like_n(subject))) {
        o->directory = subject;
        return *subject ? NQ_OK : nq_fail(err, NQ_ERR_INPUT, "the directory's name is empty");
    }
    return nq_parse_sizes(subject, NQ_MAX_N, o, err);
}

/* FILE, with N before it or after it. */
static nq_status read_checked(nq_options *o, const char *const *words, size_t count, nq_error *err)
{
    if (!count)
        return nq_fail(err, NQ_ERR_INPUT, "check needs a file of boards, or - for standard input");
    size_t file = count > 1 && looks_like_n(words[0]);
    if (count > 2 || (count == 2 && !looks_like_n(words[!file])))
        return nq_fail(err, NQ_ERR_INPUT, "unexpected argument '%s'; check takes one file", words[count - 1]);
    o->checked_file = words[file];
    if (count == 2)
        NQ_TRY(nq_parse_sizes(words[!file], NQ_MAX_CHECKED_N, o, err));
    return o->range || !o->first_n ? nq_fail(err, NQ_ERR_INPUT, "check takes one N, from 1 up") : NQ_OK;
}

nq_status nq_operands_read_rest(nq_options *o, const nq_operands *operands, nq_error *err)
{
    if (o->command == NQ_CHECK)
        return read_checked(o, operands->words + operands->taken, operands->count - operands->taken, err);
    size_t further = operands->taken + 1;
    if (further < operands->count && o->command != NQ_REPORT && o->command != NQ_MERGE)
        return nq_fail(err, NQ_ERR_INPUT, "unexpected argument '%s'%s", operands->words[further],
                       o->choices.listed && !o->shards ? "; a shard format is written --solutions=FORMAT" : "");
    if (operands->count > further + NQ_MAX_FURTHER)
        return nq_fail(err, NQ_ERR_INPUT,
                       o->command == NQ_MERGE
                           ? "a merge takes at most %d other directories; merge them in several steps"
                           : "a report takes at most %d audits; merge an audit's parts into one directory",
                       NQ_MAX_FURTHER);
    for (size_t i = further; i < operands->count; i++)
        o->further[o->further_count++] = operands->words[i];
    return read_subject(o, operands->words[operands->taken], err);
}
