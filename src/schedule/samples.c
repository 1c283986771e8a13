#include "schedule/samples.h"

#include <math.h>

enum { LEAST_IN_A_LAYER = 2, LEAST_IN_A_STRATUM = 3, LEAST_IN_ALL = 8 };

/* The last layers have few units, and go together once they are less than this share of all. */
static const double SMALL_SHARE = 0.03;

void nq_samples_init(nq_samples *samples, const nq_plan *plan)
{
    *samples = (nq_samples){.units = plan->units};
    for (int i = 0; i < plan->layers; i++) {
        uint64_t first = plan->layer_begin[i];
        if ((double)(plan->units - first) >= SMALL_SHARE * (double)plan->units)
            samples->of_layer[samples->layers++].first_unit = first;
        samples->of_layer[samples->layers - 1].units += plan->layer_begin[i + 1] - first;
    }
}

/* Works the layer's mean and variance out from so many strata. False if one of them has no sample. */
static bool stratify(nq_layer_samples *layer, int strata)
{
    double mean_s = 0, deviations = 0;
    for (int stratum = 0, width = NQ_MAX_STRATA / strata; stratum < strata; stratum++) {
        nq_moments sum = {0};
        for (const nq_moments *part = layer->strata + stratum * width; part < layer->strata + (stratum + 1) * width;
             part++)
            sum = (nq_moments){sum.count + part->count, sum.sum_s + part->sum_s, sum.squares + part->squares};
        if (sum.count == 0)
            return false;
        mean_s += sum.sum_s / sum.count / strata;
        deviations += fmax(sum.squares - sum.sum_s * sum.sum_s / sum.count, 0);
    }
    layer->mean_s = mean_s;
    layer->variance = deviations / (double)(layer->done - strata + 1);
    return true;
}

static double total_s(const nq_samples *samples)
{
    double sum_s = 0;
    for (int i = 0; i < samples->layers; i++)
        sum_s += samples->of_layer[i].mean_s * (double)samples->of_layer[i].units;
    return sum_s;
}

/* Of one sample's estimate of the layer's total. A few samples may agree by chance, so one more is imagined, which is
 * off by the cost of a typical unit. */
static double variance(const nq_samples *samples, const nq_layer_samples *layer)
{
    double typical = fmax(layer->mean_s, total_s(samples) / (double)samples->units);
    return (layer->variance + typical * typical / fmax((double)layer->done, 1)) * (double)layer->units *
           (double)layer->units;
}

/* The layer that still lacks its least number of samples, or -1. The later ones take longest, so they go first. */
static int neediest_layer(const nq_samples *samples)
{
    uint64_t least = NQ_MAX(LEAST_IN_A_LAYER, (LEAST_IN_ALL - 1) / samples->layers + 1);
    int neediest = -1;
    for (int i = samples->layers; i--;)
        if (samples->of_layer[i].begun < least) {
            least = samples->of_layer[i].begun;
            neediest = i;
        }
    return neediest;
}

/* The layer in which one more sample lowers the variance most for each second that it takes, or -1. */
static int best_layer(const nq_samples *samples, double left_s)
{
    int best = -1;
    double best_gain = -1;
    for (int i = 0; i < samples->layers; i++) {
        const nq_layer_samples *layer = &samples->of_layer[i];
        double begun = (double)layer->begun, cost_s = layer->done ? layer->spent_s / (double)layer->done : left_s / 2;
        double gain = total_s(samples) > 0 ? variance(samples, layer) / (begun * (begun + 1)) / cost_s
                                           : (double)layer->units / begun; /* no time is known yet */
        if (cost_s < left_s && gain > best_gain) {
            best = i;
            best_gain = gain;
        }
    }
    return best;
}

bool nq_samples_next(nq_samples *samples, double left_s, nq_sample *sample)
{
    int chosen = neediest_layer(samples);
    if (chosen < 0 && (left_s <= 0 || (chosen = best_layer(samples, left_s)) < 0))
        return false;
    nq_layer_samples *layer = &samples->of_layer[chosen];
    uint64_t fraction = (UINT64_C(1) << 63) + layer->begun++ * UINT64_C(0x9e3779b97f4a7c15);
    *sample =
        (nq_sample){.layer = chosen, .unit = layer->first_unit + (uint64_t)((nq_u128)fraction * layer->units >> 64)};
    return true;
}

void nq_samples_add(nq_samples *samples, const nq_sample *sample)
{
    nq_layer_samples *layer = &samples->of_layer[sample->layer];
    layer->done++;
    nq_moments *own = &layer->strata[(nq_u128)(sample->unit - layer->first_unit) * NQ_MAX_STRATA / layer->units];
    *own = (nq_moments){own->count + 1, own->sum_s + sample->unit_s, own->squares + sample->unit_s * sample->unit_s};
    for (int strata = NQ_MAX_STRATA; strata; strata /= 2)
        if ((strata == 1 || layer->done >= (uint64_t)strata * LEAST_IN_A_STRATUM) && stratify(layer, strata))
            break;
    layer->spent_s += sample->spent_s;
    samples->tail_s = fmax(samples->tail_s, sample->alone_s);
}

nq_forecast nq_samples_forecast(const nq_samples *samples)
{
    nq_forecast forecast = {.cpu_s = total_s(samples), .tail_s = samples->tail_s, .covers_all = true};
    double sum = 0;
    for (const nq_layer_samples *layer = samples->of_layer; layer < samples->of_layer + samples->layers; layer++) {
        sum += variance(samples, layer) / fmax((double)layer->done, 1);
        forecast.samples += layer->done;
        forecast.covers_all &= layer->done > 0;
    }
    forecast.margin_s = 2 * sqrt(sum);
    return forecast;
}
