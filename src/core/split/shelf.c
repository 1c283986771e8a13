#include "core/split/shelf.h"

#include <stdlib.h>

nq_shelf *nq_shelf_create(int n, int bays, size_t bay_bytes)
{
    nq_shelf *shelf = calloc(1, sizeof *shelf + bays * sizeof *shelf->bays);
    if (!shelf)
        return NULL;
    pthread_mutex_init(&shelf->mutex, NULL);
    pthread_cond_init(&shelf->changed, NULL);
    for (; shelf->bay_count < bays; shelf->bay_count++)
        nq_stock_init(&shelf->bays[shelf->bay_count].stock, nq_block_bytes(n), bay_bytes);
    return shelf;
}

void nq_shelf_free(nq_shelf *shelf)
{
    if (!shelf)
        return;
    for (nq_bay *bay = shelf->bays; bay < shelf->bays + shelf->bay_count; bay++) {
        nq_tables_free(&bay->tables);
        nq_stock_free(&bay->stock);
    }
    pthread_cond_destroy(&shelf->changed);
    pthread_mutex_destroy(&shelf->mutex);
    free(shelf);
}

static bool has_family(const nq_bay *bay, const nq_family *family)
{
    return bay->valid && bay->first_unit == family->first_unit;
}

/* The family's own bay, else the first that nobody holds, else NULL. */
static nq_bay *choose_bay(nq_shelf *shelf, const nq_family *family)
{
    nq_bay *idle = NULL;
    for (nq_bay *bay = shelf->bays; bay < shelf->bays + shelf->bay_count; bay++) {
        if (has_family(bay, family))
            return bay;
        idle = idle || bay->holders ? idle : bay;
    }
    return idle;
}

/* Lays out panels until none is left, and waits for those that other threads have begun. The larger colour's first
 * panel comes last: it is the largest, so it is the one to be cut short if the stock runs out. */
static void help_to_build(nq_shelf *shelf, nq_bay *bay, nq_joiner *joiner, nq_quarter *quarter)
{
    while (bay->valid && bay->panels_left) {
        nq_panel *panel = &bay->tables.panels[--bay->panels_left];
        bay->panels_building++;
        pthread_mutex_unlock(&shelf->mutex);
        bool built = nq_layout_panel(&joiner->layout, panel, quarter, &bay->stock);
        pthread_mutex_lock(&shelf->mutex);
        bay->valid &= built;
        bay->panels_building--;
        pthread_cond_broadcast(&shelf->changed);
    }
    while (bay->panels_building)
        pthread_cond_wait(&shelf->changed, &shelf->mutex);
}

nq_bay *nq_shelf_hold(nq_shelf *shelf, const nq_keys *keys, const nq_family *family, nq_joiner *joiner,
                      nq_quarter *quarter)
{
    pthread_mutex_lock(&shelf->mutex);
    nq_bay *bay;
    while (!(bay = choose_bay(shelf, family)))
        pthread_cond_wait(&shelf->changed, &shelf->mutex);
    bay->holders++;
    if (!has_family(bay, family)) {
        nq_stock_reset(&bay->stock);
        bay->first_unit = family->first_unit;
        bay->valid = nq_tables_describe(&bay->tables, keys, family, joiner->setup);
        bay->panels_left = bay->tables.panel_count;
        pthread_cond_broadcast(&shelf->changed); /* for those who wait for the same family */
    }
    help_to_build(shelf, bay, joiner, quarter);
    bool valid = bay->valid;
    pthread_mutex_unlock(&shelf->mutex);
    if (!valid)
        nq_shelf_leave(shelf, bay);
    return valid ? bay : NULL;
}

void nq_shelf_leave(nq_shelf *shelf, nq_bay *bay)
{
    pthread_mutex_lock(&shelf->mutex);
    if (!--bay->holders)
        pthread_cond_broadcast(&shelf->changed);
    pthread_mutex_unlock(&shelf->mutex);
}
