#include "core/split/shapes.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    nq_shapes *shapes;
    int n, members;
    nq_column_sets lanes, probes;
    int lane_lines, probe_lines;
    int positions;                      /* how many lines along a shape can lie, and one more */
    size_t fitting[NQ_MAX_LINES + 1];   /* for each position, how many shapes fit there */
    size_t first_row[NQ_MAX_LINES + 1]; /* and where those begin in their panel */
    uint16_t *index_of;                 /* for each set of the probes, its index plus 1 */
    uint16_t *column_of[NQ_PANELS];     /* for each set of a panel's lanes, its column plus 1 */
} builder;

/* Where a pattern has gone. */
typedef struct {
    int panel, position; /* of its probes' set */
    uint32_t lane_set;
} image;

static bool is_lesser_shape(unsigned set)
{
    return set == nq_lowered(set) && set <= nq_mirrored(set);
}

static void add_row(nq_panel_sets *panel, unsigned set)
{
    panel->probe_sets[panel->probe_set_count++] = (uint16_t)set;
}

static void list_rows(builder *b)
{
    nq_panel_sets *first = &b->shapes->panels[0], *second = &b->shapes->panels[1];
    for (size_t i = 0; i < b->probes.count; i++)
        b->index_of[b->probes.sets[i]] = (uint16_t)(i + 1);
    for (unsigned set = 0; set < 1U << b->probe_lines; set++)
        if (b->index_of[set] && is_lesser_shape(set)) {
            add_row(first, set);
            b->positions = NQ_MAX(b->positions, nq_gap(set, b->probe_lines) + 1);
            for (int position = 0; position <= nq_gap(set, b->probe_lines); position++)
                b->fitting[position]++;
        }
    for (int position = b->shapes->cut == NQ_CUT_PROBES; position < b->positions; position++) {
        b->first_row[position] = second->probe_set_count;
        for (size_t shape = 0; shape < b->fitting[position]; shape++)
            add_row(second, (unsigned)first->probe_sets[shape] << position);
    }
}

/* Of the pattern that has this set for its lanes, and for its probes a set of that range. On an even board the panels
 * have their lanes in even columns. The way round that would not is moved one column to the right. */
static image image_of(const builder *b, int range, unsigned lane_set)
{
    bool mirrored = range % 2;
    int position = range / 2;
    uint32_t set = mirrored ? nq_reversed(lane_set, b->lane_lines) : lane_set;
    set <<= b->n % 2 == 0 && mirrored != b->lanes.parity;
    int moved = set ? NQ_MIN(nq_lowest(set), position) : position;
    return (image){b->shapes->cut == NQ_CUT_LANES ? (int)(set >> moved & 1) : moved < position, position - moved,
                   set >> moved};
}

static bool list_columns(builder *b, const uint16_t *members_of)
{
    for (int range = 0; range < 2 * b->positions; range++)
        for (size_t i = 0; i < b->lanes.count; i++) {
            image to = image_of(b, range, b->lanes.sets[i]);
            nq_panel_sets *panel = &b->shapes->panels[to.panel];
            uint16_t *column = &b->column_of[to.panel][to.lane_set];
            if (!*column) {
                if (!NQ_RESERVE(panel->lane_sets, panel->lane_set_room, panel->lane_set_count + 1))
                    return false;
                panel->lane_sets[panel->lane_set_count++] = (nq_lane_columns){to.lane_set, 0};
                *column = (uint16_t)panel->lane_set_count;
            }
            panel->lane_sets[*column - 1].members |= members_of[i];
        }
    return true;
}

static size_t member_cells(const nq_panel_sets *panel)
{
    return panel->lane_set_count * nq_matrix_height(panel->probe_set_count);
}

/* A shape that is its own mirror image is in the ranges of the first way round only. Mirroring an odd board changes
 * no pattern's weight, so there the larger colour, whose probes stand in odd columns, does without the others. */
static void fill_range(const builder *b, int index)
{
    nq_row_range *range = &b->shapes->map.ranges[index];
    bool one_way = b->n % 2 && b->probes.parity;
    range->length = one_way && index % 2 ? 0 : b->fitting[index / 2];
    for (size_t row = 0; row < range->length; row++) {
        unsigned shape = b->shapes->panels[0].probe_sets[row], set = shape << index / 2;
        b->shapes->map.doubled[b->index_of[set] - 1] = one_way && shape != nq_mirrored(shape);
        if (index % 2 == 0 || shape != nq_mirrored(shape))
            range->probe_sets[row] = (uint16_t)(b->index_of[index % 2 ? nq_reversed(set, b->probe_lines) : set] - 1);
    }
    for (size_t i = 0; i < b->lanes.count; i++) {
        image to = image_of(b, index, b->lanes.sets[i]);
        const nq_panel_sets *panel = &b->shapes->panels[to.panel];
        size_t column = b->column_of[to.panel][to.lane_set] - 1U;
        size_t cell = panel->first_cell + column * nq_matrix_height(panel->probe_set_count) + b->first_row[to.position];
        range->cells[i] = (nq_cells){(uint32_t)cell, (uint32_t)member_cells(panel)};
    }
}

static bool build(builder *b, const uint16_t *members_of)
{
    nq_shapes *shapes = b->shapes;
    shapes->lane_parity = b->n % 2 ? b->lanes.parity : 0;
    shapes->cells = NQ_TILE;
    for (nq_panel_sets *panel = shapes->panels; panel < shapes->panels + NQ_PANELS; panel++)
        panel->lane_set_count = panel->probe_set_count = 0;
    list_rows(b);
    if (!list_columns(b, members_of) ||
        !nq_cell_map_clear(&shapes->map, 2 * b->positions, b->probes.count, b->lanes.count))
        return false;
    for (nq_panel_sets *panel = shapes->panels; panel < shapes->panels + NQ_PANELS; panel++) {
        panel->first_cell = shapes->cells;
        shapes->cells += b->members * member_cells(panel);
    }
    for (int range = 0; range < 2 * b->positions; range++)
        fill_range(b, range);
    return true;
}

bool nq_shapes_build(nq_shapes *shapes, int n, int members, nq_column_sets lanes, const uint16_t *members_of,
                     nq_column_sets probes)
{
    size_t sets = (size_t)2 << nq_lines(n, 0);
    uint16_t *indices = calloc((1 + NQ_PANELS) * sets, sizeof *indices);
    if (!indices)
        return false;
    builder b = {.shapes = shapes,
                 .n = n,
                 .members = members,
                 .lanes = lanes,
                 .probes = probes,
                 .lane_lines = nq_lines(n, lanes.parity),
                 .probe_lines = nq_lines(n, probes.parity),
                 .index_of = indices,
                 .column_of = {indices + sets, indices + 2 * sets}};
    bool done = build(&b, members_of);
    free(indices);
    return done;
}

void nq_shapes_free(nq_shapes *shapes)
{
    for (int i = 0; i < NQ_PANELS; i++)
        free(shapes->panels[i].lane_sets);
    nq_buffer_free(&shapes->map.memory);
}

void nq_shapes_describe(const nq_shapes *shapes, int index, nq_panel *panel)
{
    const nq_panel_sets *sets = &shapes->panels[index];
    panel->lane_sets = sets->lane_sets;
    panel->lane_set_count = sets->lane_set_count;
    panel->probe_sets = sets->probe_sets;
    panel->probe_set_count = sets->probe_set_count;
    panel->first_cell = sets->first_cell;
    for (int member = 0; member < panel->members; member++)
        panel->areas[member].column_parity = shapes->lane_parity;
}
