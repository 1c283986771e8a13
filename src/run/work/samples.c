#include "run/work/samples.h"

#include <math.h>

enum { LEAST_IN_A_LAYER = 2, LEAST_IN_ALL = 8 };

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

static double mean_s(const nq_layer_samples *layer)
{
    return layer->done ? layer->sum_s / (double)layer->done : 0;
}

static double total_s(const nq_samples *samples)
{
    double sum_s = 0;
    for (int i = 0; i < samples->layers; i++)
        sum_s += mean_s(&samples->of_layer[i]) * (double)samples->of_layer[i].units;
    return sum_s;
}

/* Of one sample's estimate of the layer's total. A few samples may agree by chance, so one more is imagined, which is
 * off by the cost of a typical unit. */
static double variance(const nq_samples *samples, const nq_layer_samples *layer)
{
    double mean = mean_s(layer), typical = fmax(mean, total_s(samples) / (double)samples->units);
    double deviations = fmax(layer->squares - mean * layer->sum_s, 0) + typical * typical;
    return deviations / fmax((double)layer->done, 1) * (double)layer->units * (double)layer->units;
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
    layer->sum_s += sample->unit_s;
    layer->squares += sample->unit_s * sample->unit_s;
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
