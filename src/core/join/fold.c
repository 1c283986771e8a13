#include "core/join/fold.h"

bool nq_view_clear(nq_view *view, int strips, size_t probe_set_count, size_t lane_set_count)
{
    size_t cell_count = lane_set_count + 1, set_count = probe_set_count + NQ_TILE;
    nq_cells *cells = nq_buffer_zeroed(
        &view->memory, strips * (cell_count * sizeof *cells + set_count * sizeof(uint16_t)) + set_count * sizeof(bool));
    if (!cells)
        return false;
    uint16_t *sets = (uint16_t *)(cells + strips * cell_count);
    for (size_t i = 0; i < strips * set_count; i++)
        sets[i] = (uint16_t)probe_set_count;
    for (int i = 1; i <= strips; i++)
        cells[i * cell_count - 1].first = strips > 1 ? NQ_TILE : 0;
    view->doubled = (bool *)(sets + strips * set_count);
    view->strip_count = strips;
    for (int i = 0; i < strips; i++)
        view->strips[i] = (nq_strip){0, sets + i * set_count, cells + i * cell_count};
    return true;
}

bool nq_view_plain(nq_view *view, size_t probe_set_count, size_t lane_set_count)
{
    if (!nq_view_clear(view, 1, probe_set_count, lane_set_count))
        return false;
    nq_strip *strip = view->strips;
    for (; strip->length < probe_set_count; strip->length++)
        strip->probe_sets[strip->length] = (uint16_t)strip->length;
    for (size_t column = 0; column < lane_set_count; column++)
        strip->cells[column].first = (uint32_t)(column * nq_matrix_height(probe_set_count));
    return true;
}
