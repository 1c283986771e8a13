#include "core/join/fold.h"

bool nq_cell_map_clear(nq_cell_map *map, int ranges, size_t probe_set_count, size_t lane_set_count)
{
    size_t cell_count = lane_set_count + 1, set_count = probe_set_count + NQ_TILE;
    nq_cells *cells = nq_buffer_zeroed(
        &map->memory, ranges * (cell_count * sizeof *cells + set_count * sizeof(uint16_t)) + set_count * sizeof(bool));
    if (!cells)
        return false;
    uint16_t *sets = (uint16_t *)(cells + ranges * cell_count);
    for (size_t i = 0; i < ranges * set_count; i++)
        sets[i] = (uint16_t)probe_set_count;
    for (int i = 1; i <= ranges; i++)
        cells[i * cell_count - 1].first = ranges > 1 ? NQ_TILE : 0;
    map->doubled = (bool *)(sets + ranges * set_count);
    map->range_count = ranges;
    for (int i = 0; i < ranges; i++)
        map->ranges[i] = (nq_row_range){0, sets + i * set_count, cells + i * cell_count};
    return true;
}

bool nq_cell_map_plain(nq_cell_map *map, size_t probe_set_count, size_t lane_set_count)
{
    if (!nq_cell_map_clear(map, 1, probe_set_count, lane_set_count))
        return false;
    nq_row_range *range = map->ranges;
    for (; range->length < probe_set_count; range->length++)
        range->probe_sets[range->length] = (uint16_t)range->length;
    for (size_t column = 0; column < lane_set_count; column++)
        range->cells[column].first = (uint32_t)(column * nq_matrix_height(probe_set_count));
    return true;
}
