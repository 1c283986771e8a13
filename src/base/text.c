#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static nq_short_text with_prefix(double value, const char *space, const char *unit)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t power = 0;
    for (; value >= 999.5 && power < 6; power++)
        value /= 1000;
    nq_short_text out;
    snprintf(out.text, sizeof out.text, "%.3g%s%s%s", value, space, prefixes[power], unit);
    return out;
}

nq_short_text nq_bytes_text(double bytes)
{
    return with_prefix(bytes, " ", "B");
}

nq_short_text nq_date_text(double unix_s)
{
    nq_short_text out = {""};
    struct tm date;
    if (unix_s > 0 && unix_s < 1e11 && gmtime_r(&(time_t){(time_t)unix_s}, &date))
        strftime(out.text, sizeof out.text, "%Y-%m-%dT%H:%M:%SZ", &date);
    return out;
}

nq_short_text nq_decimal_text(double value, int digits)
{
    int decimals = value > 0 ? digits - 1 : 0;
    double leading = value;
    for (; leading > 0 && leading < 1; decimals++)
        leading *= 10;
    for (; leading >= 10 && decimals; decimals--)
        leading /= 10;
    nq_short_text out;
    snprintf(out.text, sizeof out.text, "%.*f", decimals, value);
    return out;
}

nq_short_text nq_quantity_text(double value)
{
    return with_prefix(value, "", "");
}

nq_short_text nq_duration_text(double seconds)
{
    static const struct {
        double below_s, size_s;
        const char *name;
    } units[] = {
        {120, 1, "s"}, {7200, 60, "min"}, {172800, 3600, "h"}, {63115200, 86400, "days"}, {0, 31557600, "years"}};
    size_t i = 0;
    while (i < 4 && seconds >= units[i].below_s)
        i++;
    double value = seconds / units[i].size_s;
    nq_short_text out;
    snprintf(out.text, sizeof out.text, "%.*f %s", value < 1 ? 3 : value < 10 ? 2 : value < 100, value, units[i].name);
    return out;
}

void nq_copy_name(char *to, size_t room, const char *name)
{
    for (; *name && room > 1; name++, room--)
        *to++ = (char)(*name >= ' ' && *name <= '~' ? *name : '?');
    *to = '\0';
}

size_t nq_trim_line(const char **line, size_t length)
{
    while (length && (*line)[length - 1] && strchr(" \r\n", (*line)[length - 1]))
        length--;
    size_t mark = length >= 3 && !memcmp(*line, NQ_BYTE_ORDER_MARK, 3) ? 3 : 0;
    *line += mark;
    return length - mark;
}

int nq_names_find(nq_names names, const char *name)
{
    for (int i = 0; names(i); i++)
        if (!strcasecmp(name, names(i)))
            return i;
    return -1;
}

nq_phrase nq_names_text(nq_names names)
{
    nq_phrase all = {""};
    size_t length = 0;
    for (int i = 0; names(i) && length < sizeof all.text; i++) {
        const char *joint = !i ? "" : names(i + 1) ? ", " : " or ";
        length += snprintf(all.text + length, sizeof all.text - length, "%s%s", joint, names(i));
    }
    return all;
}
