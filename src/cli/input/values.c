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

nq_status nq_parse_number(const char *option, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                          nq_error *err)
{
    const char *rest = text;
    if (nq_take_number(&rest, 10, most, value) && !*rest && *value >= least)
        return NQ_OK;
    if (most >= INT32_MAX)
        return nq_fail(err, NQ_ERR_INPUT, "--%s takes a whole number from %" PRIu64 " up, not '%s'", option, least,
                       text);
    return nq_fail(err, NQ_ERR_INPUT, "--%s takes a whole number in %" PRIu64 "..%" PRIu64 ", not '%s'", option, least,
                   most, text);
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

nq_status nq_parse_duration(const char *option, const char *text, double *seconds, nq_error *err)
{
    *seconds = strchr(text, ':') ? clock_time_s(text) : amount_s(text);
    if (*seconds > 0)
        return NQ_OK;
    return nq_fail(err, NQ_ERR_INPUT,
                   "--%s takes a time above zero, such as 90, 90s, 15m, 12h, HH:MM:SS or D-HH:MM:SS, not '%s'", option,
                   text);
}

nq_status nq_parse_memory(const char *option, const char *text, uint64_t *bytes, nq_error *err)
{
    static const char units[] = "kmgt";
    char *end;
    double amount = strtod(text, &end);
    bool plain = end == text + strspn(text, "0123456789.");
    const char *unit = strchr(units, *end ? tolower((unsigned char)*end++) : 'm');
    amount = unit ? ldexp(amount, 10 * (int)(unit - units + 1)) : 0;
    if (!plain || (*end && strcasecmp(end, "b") != 0 && strcasecmp(end, "ib") != 0) || amount < 1 || amount > 0x1p60)
        return nq_fail(err, NQ_ERR_INPUT, "--%s takes an amount such as 256G, 1.5T or 192000M, not '%s'", option, text);
    *bytes = (uint64_t)amount;
    return NQ_OK;
}

nq_status nq_parse_sizes(const char *text, int *first_n, int *last_n, bool *range, nq_error *err)
{
    const char *rest = text;
    uint64_t first, last;
    bool good = nq_take_number(&rest, 10, NQ_MAX_N, &first);
    last = first;
    *range = take_word(&rest, "..");
    if (!good || (*range && !nq_take_number(&rest, 10, NQ_MAX_N, &last)) || *rest)
        return nq_fail(err, NQ_ERR_INPUT, "N must be a whole number in 0..%d, or a range A..B of such, not '%s'",
                       NQ_MAX_N, text);
    if (first > last)
        return nq_fail(err, NQ_ERR_INPUT, "the range %s runs backwards; write %d..%d", text, (int)last, (int)first);
    *first_n = (int)first;
    *last_n = (int)last;
    return NQ_OK;
}

nq_status nq_parse_part(const char *text, nq_part *part, nq_error *err)
{
    const char *rest = text;
    uint64_t index, count;
    if (!nq_take_number(&rest, 10, NQ_MAX_PARTS, &index) || !take_word(&rest, "/") ||
        !nq_take_number(&rest, 10, NQ_MAX_PARTS, &count) || *rest || index < 1 || index > count)
        return nq_fail(err, NQ_ERR_INPUT, "--part takes I/K with 1 <= I <= K <= %d, not '%s'", NQ_MAX_PARTS, text);
    *part = (nq_part){(uint32_t)index, (uint32_t)count};
    return NQ_OK;
}

nq_status nq_parse_lines(const char *option, const char *what, const char *text, int lines[NQ_MAX_N], int *count,
                         nq_error *err)
{
    const char *rest = text + strspn(text, " ");
    *count = 0;
    do {
        uint64_t line;
        if (*count == NQ_MAX_N || !nq_take_number(&rest, 10, INT32_MAX, &line))
            return nq_fail(err, NQ_ERR_INPUT, "--%s takes up to N %s, such as 0,4,7, not '%s'", option, what, text);
        lines[(*count)++] = (int)line;
        rest += strspn(rest, " \r\n");
    } while (take_word(&rest, ", ") || take_word(&rest, ",") || *rest);
    return NQ_OK;
}

nq_status nq_parse_cells(const char *text, wchar_t cells[4], nq_error *err)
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
        return nq_fail(
            err, NQ_ERR_INPUT,
            "--cells takes two or three different characters, for placed, free and forbidden, such as 'Q.x', not '%s'",
            text);
    wmemcpy(cells, given, 4);
    return NQ_OK;
}

nq_status nq_parse_choice(const char *option, const char *text, nq_names choices, int *index, nq_error *err)
{
    *index = nq_names_find(choices, text);
    if (*index < 0)
        return nq_fail(err, NQ_ERR_INPUT, "--%s takes %s, not '%s'", option, nq_names_text(choices).text, text);
    return NQ_OK;
}
