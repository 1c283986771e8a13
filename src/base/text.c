#include "base/text.h"

#include <stdio.h>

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
