#include "schedule/effort.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

/* A host is oversubscribed if its threads were on a CPU for less than this share of their time at work, and have lost
 * more than a hiccup by that. Three threads on two cores get two thirds. */
static const double LEAST_CPU_SHARE = 0.75, HICCUP_S = 0.25;

/* There are two signs of a slow host. One is that units take it SLOW_RATIO times as long as their neighbours take
 * others, too often for chance: the mean of its comparisons must lie so many standard errors above the ratio by
 * which equal cores may differ. */
static const double SLOW_RATIO = 1.5, EQUAL_RATIO = 1.2, STANDARD_ERRORS = 5;
enum { FEWEST_COMPARISONS = 12 };

/* A very slow host gets too little work for that. Its sign is that units take it GLARING_RATIO times as long as even
 * the dearest units of others within so many bins. On equal hosts that ratio stays below about 2. */
static const double GLARING_RATIO = 3;
enum { NEARBY_BINS = 12, FEWEST_UNITS = 32 /* one unit alone may cost anything */ };

/* Cheap units are finished first. So until the work is whole, a host that is on dear ones looks slow, and both signs
 * need more evidence: more standard errors, and work of others in half of the nearby bins. */
static const double EARLY_STANDARD_ERRORS = 8;

/* Bounds what one comparison counts for: a bin may hold nothing but units that are ruled out at once. */
static const double WIDEST_RATIO = 8;

bool nq_effort_find_host(nq_effort *effort, const char *name, size_t *host)
{
    if (!NQ_RESERVE(effort->hosts, effort->host_room, effort->host_count + 1) ||
        !nq_name_index_find(&effort->host_names, name, strlen(name), host))
        return false;
    if (*host < effort->host_count)
        return true;
    effort->host_count++;
    nq_host_effort *added = memset(&effort->hosts[*host], 0, sizeof *added);
    added->first_s = INFINITY;
    nq_copy_name(added->name, sizeof added->name, name);
    return true;
}

static void add_to_bin(nq_effort_bin *bin, nq_effort_bin more)
{
    bin->units += more.units;
    bin->cpu_s += more.cpu_s;
}

void nq_effort_add(nq_effort *effort, size_t host, const nq_record *record, uint64_t all_units)
{
    nq_host_effort *own = host == NQ_NO_HOST ? NULL : &effort->hosts[host];
    if (own) {
        own->cpu_s += record->cpu_s;
        own->first_s = fmin(own->first_s, record->finished_at_s - record->seconds);
        own->last_s = fmax(own->last_s, record->finished_at_s);
    }
    if (own && record->finished_at_s >= effort->since_s) {
        own->recent_busy_s += record->seconds;
        own->recent_cpu_s += record->cpu_s;
    }
    effort->cpu_s += record->cpu_s;

    uint64_t units = nq_range_size(record->units), bin_units = all_units / NQ_EFFORT_BINS + 1;
    for (uint64_t unit = record->units.begin, end; unit < NQ_MIN(record->units.end, all_units); unit = end) {
        size_t bin = unit / bin_units;
        end = NQ_MIN((bin + 1) * bin_units, record->units.end);
        nq_effort_bin piece = {(double)(end - unit), record->cpu_s * (double)(end - unit) / (double)units};
        if (own)
            add_to_bin(&own->bins[bin], piece);
        add_to_bin(&effort->bins[bin], piece);
    }
}

void nq_effort_free(nq_effort *effort)
{
    nq_name_index_free(&effort->host_names);
    free(effort->hosts);
    effort->hosts = NULL;
    effort->host_count = effort->host_room = 0;
}

double nq_effort_utilisation(const nq_effort *effort, double seconds)
{
    return effort->threads && seconds > 0 ? fmin(effort->cpu_s / (double)effort->threads / seconds, 1) : 0;
}

static nq_effort_bin others_in(const nq_effort *effort, const nq_host_effort *own, int bin)
{
    double units = effort->bins[bin].units - own->bins[bin].units;
    return (nq_effort_bin){units, units > 0 ? effort->bins[bin].cpu_s - own->bins[bin].cpu_s : 0};
}

/* What other hosts did in a bin and in the two beside it. */
static nq_effort_bin others_around(const nq_effort *effort, const nq_host_effort *own, int bin)
{
    nq_effort_bin sum = {0};
    for (int i = NQ_MAX(bin - 1, 0); i <= NQ_MIN(bin + 1, NQ_EFFORT_BINS - 1); i++)
        add_to_bin(&sum, others_in(effort, own, i));
    return sum;
}

/* How many times as long as others a host takes for a unit, or 1 without the first sign. Each bin in which it has
 * worked next to others is one comparison, and their logarithms are averaged. */
static double usual_slowness(const nq_effort *effort, const nq_host_effort *own)
{
    double count = 0, sum = 0, squares = 0;
    for (int bin = 0; bin < NQ_EFFORT_BINS; bin++) {
        nq_effort_bin mine = own->bins[bin], theirs = others_around(effort, own, bin);
        if (mine.cpu_s <= 0 || theirs.cpu_s <= 0)
            continue;
        double ratio = mine.cpu_s / mine.units / (theirs.cpu_s / theirs.units);
        double logarithm = log(fmin(fmax(ratio, 1 / WIDEST_RATIO), WIDEST_RATIO));
        count++;
        sum += logarithm;
        squares += logarithm * logarithm;
    }
    if (count < FEWEST_COMPARISONS)
        return 1;
    double mean = sum / count, standard_error = sqrt(fmax(squares / count - mean * mean, 0) / (count - 1));
    bool certain =
        mean - log(EQUAL_RATIO) > (effort->is_whole ? STANDARD_ERRORS : EARLY_STANDARD_ERRORS) * standard_error;
    return certain && exp(mean) >= SLOW_RATIO ? exp(mean) : 1;
}

/* What a unit has cost other hosts in their dearest bin near this one, or 0 if they have too few there. */
static double dearest_nearby_s(const nq_effort *effort, const nq_host_effort *own, int bin)
{
    double dearest_s = 0;
    int found = 0;
    for (int i = NQ_MAX(bin - NEARBY_BINS, 0); i <= NQ_MIN(bin + NEARBY_BINS, NQ_EFFORT_BINS - 1); i++) {
        nq_effort_bin theirs = others_in(effort, own, i);
        found += theirs.units > 0;
        dearest_s = theirs.units > 0 ? fmax(dearest_s, theirs.cpu_s / theirs.units) : dearest_s;
    }
    return effort->is_whole || found >= NEARBY_BINS ? dearest_s : 0;
}

/* The same for the second sign, which has to hold for at least half of the host's time. */
static double glaring_slowness(const nq_effort *effort, const nq_host_effort *own)
{
    double units = 0, taken_s = 0, allowed_s = 0;
    for (int bin = 0; bin < NQ_EFFORT_BINS; bin++) {
        double unit_s = own->bins[bin].units > 0 ? dearest_nearby_s(effort, own, bin) : 0;
        if (unit_s > 0) {
            units += own->bins[bin].units;
            taken_s += own->bins[bin].cpu_s;
            allowed_s += unit_s * own->bins[bin].units;
        }
    }
    bool enough = units >= FEWEST_UNITS && taken_s >= own->cpu_s / 2;
    return enough && taken_s >= GLARING_RATIO * allowed_s ? taken_s / allowed_s : 1;
}

nq_phrase nq_effort_complaint(const nq_effort *effort, size_t host)
{
    const nq_host_effort *own = &effort->hosts[host];
    nq_phrase complaint = {""};
    if (own->last_s - own->first_s < HICCUP_S)
        return complaint;
    double ratio = fmax(usual_slowness(effort, own), glaring_slowness(effort, own));
    if (own->recent_cpu_s < LEAST_CPU_SHARE * own->recent_busy_s && own->recent_busy_s - own->recent_cpu_s > HICCUP_S)
        snprintf(
            complaint.text, sizeof complaint.text,
            "host %s is oversubscribed, or waits for a disk: its threads had a CPU for %.0f%% of their time at work",
            own->name, 100 * own->recent_cpu_s / own->recent_busy_s);
    else if (ratio > 1)
        snprintf(complaint.text, sizeof complaint.text,
                 "host %s is slow: it takes about %.1f times the CPU time of other hosts for like units", own->name,
                 ratio);
    return complaint;
}
