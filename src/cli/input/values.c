#include "cli/input/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/numbers.h"
#include "boards/encoding.h"

static bool take_word(const char **text, const char *word)
{
    bool found = !strncmp(*text, word, strlen(word));
    *text += found ? strlen(word) : 0;
    return found;
}

#define fail_value(option, text, err, takes, ...) \
    nq_fail(err, NQ_ERR_INPUT, "--%s takes " takes ", not '%s'", (option)->name, __VA_ARGS__, text)

/* The machine is little-endian, so the first bytes of a number are that number in a narrower type. */
static nq_status store(const nq_option *option, uint64_t value, void *field)
{
    memcpy(field, &value, option->size);
    return NQ_OK;
}

nq_status nq_parse_number(const nq_option *option, const char *text, void *field, nq_error *err)
{
    const char *rest = text;
    uint64_t value;
    if (nq_take_number(&rest, 10, option->most, &value) && !*rest && value >= option->least)
        return store(option, value, field);
    if (option->most >= INT32_MAX)
        return fail_value(option, text, err, "a whole number from %" PRIu64 " up", option->least);
    return fail_value(option, text, err, "a whole number in %" PRIu64 "..%" PRIu64, option->least, option->most);
}

nq_status nq_parse_choice(const nq_option *option, const char *text, void *field, nq_error *err)
{
    int index = nq_names_find(option->choices, text);
    return index < 0 ? fail_value(option, text, err, "%s", nq_names_text(option->choices).text)
                     : store(option, index, field);
}

nq_status nq_parse_text(const nq_option *option, const char *text, void *field, nq_error *err)
{
    *(const char **)field = text;
    return *text ? NQ_OK : nq_fail(err, NQ_ERR_INPUT, "--%s needs a name, not an empty one", option->name);
}

static double clock_time_s(const char *text)
{
    uint64_t days = 0, hours, minutes, seconds;
    bool good = (!strchr(text, '-') || (nq_take_number(&text, 10, INT32_MAX, &days) && take_word(&text, "-"))) &&
                nq_take_number(&text, 10, INT32_MAX, &hours) && take_word(&text, ":") &&
                nq_take_number(&text, 10, 59, &minutes) && take_word(&text, ":") &&
                nq_take_number(&text, 10, 59, &seconds) && !*text;
    return good ? (double)(((days * 24 + hours) * 60 + minutes) * 60 + seconds) : 0;
}

static double amount_s(const char *text)
{
    static const char units[] = "smhd";
    static const double unit_s[] = {1, 60, 3600, 86400};
    char *end;
    double amount = strtod(text, &end);
    if (end != text + strspn(text, "0123456789.") || end - text > 16)
        return 0;
    const char *unit = *end ? strchr(units, tolower((unsigned char)*end++)) : units;
    return unit && !*end ? amount * unit_s[unit - units] : 0;
}

nq_status nq_parse_duration(const nq_option *option, const char *text, void *field, nq_error *err)
{
    double seconds = *(double *)field = strchr(text, ':') ? clock_time_s(text) : amount_s(text);
    if (seconds <= 0)
        return fail_value(option, text, err, "%s",
                          "a time above zero, such as 90, 90s, 15m, 12h, HH:MM:SS or D-HH:MM:SS");
    return seconds < (double)option->least ? fail_value(option, text, err, "%" PRIu64 " s or more", option->least)
                                           : NQ_OK;
}

nq_status nq_parse_memory(const nq_option *option, const char *text, void *field, nq_error *err)
{
    static const char units[] = "kmgt";
    char *end;
    double amount = strtod(text, &end);
    bool plain = end == text + strspn(text, "0123456789.");
    const char *unit = strchr(units, *end ? tolower((unsigned char)*end++) : 'm');
    amount = unit ? ldexp(amount, 10 * (int)(unit - units + 1)) : 0;
    if (!plain || (*end && strcasecmp(end, "b") != 0 && strcasecmp(end, "ib") != 0) || amount < 1 || amount > 0x1p60)
        return fail_value(option, text, err, "%s", "an amount such as 256G, 1.5T or 192000M");
    return store(option, (uint64_t)amount, field);
}

nq_status nq_parse_number_list(const nq_option *option, const char *text, void *field, nq_error *err)
{
    const char *rest = text;
    if (!nq_number_list_take(&rest, (uint32_t)option->most, field) || *rest)
        return fail_value(option, text, err,
                          "a whole number in 1..%" PRIu64 ", or up to %d such numbers and ranges, as in 2-4,9",
                          option->most, NQ_MAX_SPANS);
    return NQ_OK;
}

nq_status nq_parse_parts(const nq_option *option, const char *text, void *field, nq_error *err)
{
    const char *rest = text;
    nq_parts *parts = field;
    uint64_t count;
    if (!nq_number_list_take(&rest, NQ_MAX_PARTS, &parts->chosen) || !take_word(&rest, "/") ||
        !nq_take_number(&rest, 10, NQ_MAX_PARTS, &count) || *rest ||
        nq_number_list_next(&parts->chosen, (uint32_t)count))
        return fail_value(option, text, err,
                          "I/K with 1 <= I <= K <= %d, or up to %d numbers and ranges for I, as in 1-3,7/16",
                          NQ_MAX_PARTS, NQ_MAX_SPANS);
    parts->count = (uint32_t)count;
    return NQ_OK;
}

nq_status nq_parse_lines(const nq_option *option, const char *text, void *field, nq_error *err)
{
    const char *rest = text + strspn(text, " ");
    nq_lines lines = {0};
    do {
        uint64_t line;
        if (lines.count == NQ_MAX_N || !nq_take_number(&rest, 10, INT32_MAX, &line))
            return fail_value(option, text, err, "up to N numbers, such as %s", option->value);
        lines.items[lines.count++] = (int)line;
        rest += strspn(rest, " \r\n");
    } while (take_word(&rest, ", ") || take_word(&rest, ",") || *rest);
    *(nq_lines *)field = lines;
    return NQ_OK;
}

nq_status nq_parse_cells(const nq_option *option, const char *text, void *field, nq_error *err)
{
    wchar_t given[16] = {0};
    size_t bytes = NQ_MIN(strlen(text), NQ_LENGTH(given) - 1);
    nq_decoder decoder;
    NQ_TRY(nq_decoder_open(&decoder, text, bytes, err));
    size_t count = nq_decode(&decoder, text, &bytes, true, given);
    nq_decoder_close(&decoder);
    bool good = count == 2 || count == 3;
    for (size_t i = 0; good && i < count; i++)
        good = given[i] >= ' ' && given[i] != NQ_BAD_CHARACTER && !wcschr(given + i + 1, given[i]);
    if (!good)
        return fail_value(option, text, err,
                          "two or three different characters, for placed, free and forbidden, such as %s",
                          option->value);
    memcpy(field, given, sizeof(nq_alphabet));
    return NQ_OK;
}

nq_status nq_parse_grid(const nq_option *option, const char *text, void *field, nq_error *err)
{
    *(const char **)field = text;
    return nq_puzzle_parse(text, &(nq_puzzle){0})
               ? NQ_OK
               : fail_value(option, text, err, "N rows of N characters Q, . and x, with / between them and N up to %d",
                            NQ_MAX_N);
}

nq_status nq_parse_sample(const nq_option *option, const char *text, void *field, nq_error *err)
{
    const char *rest = text;
    uint64_t sample = NQ_SAMPLE_ALL;
    if (nq_names_find(option->choices, text) < 0 &&
        (!nq_take_number(&rest, 10, UINT64_MAX, &sample) || *rest || !sample))
        return fail_value(option, text, err, "%s", "a number of records from 1 up, or all");
    return store(option, sample > INT64_MAX ? NQ_SAMPLE_ALL : sample,
                 field); /* no run has more, and JSON holds no more */
}

nq_status nq_parse_shards(const nq_option *option, const char *text, void *field, nq_error *err)
{
    nq_shard_format *format = field;
    NQ_TRY(nq_parse_choice(option, text, format, err));
    *format += NQ_SHARDS_TEXT;
    return NQ_OK;
}

nq_status nq_parse_sizes(const char *text, int most, nq_options *o, nq_error *err)
{
    const char *rest = text;
    uint64_t first, last;
    bool good = nq_take_number(&rest, 10, most, &first);
    last = first;
    o->range = take_word(&rest, "..");
    if (!good || (o->range && !nq_take_number(&rest, 10, most, &last)) || *rest)
        return nq_fail(err, NQ_ERR_INPUT, "N must be a whole number in 0..%d%s, not '%s'", most,
                       o->command == NQ_CHECK ? "" : ", or a range A..B of such", text);
    if (first > last)
        return nq_fail(err, NQ_ERR_INPUT, "the range %s runs backwards; write %d..%d", text, (int)last, (int)first);
    o->first_n = (int)first;
    o->last_n = (int)last;
    return NQ_OK;
}
