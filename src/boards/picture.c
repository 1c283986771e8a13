#include "boards/picture.h"

#include <math.h>

#include "base/numbers.h"
#include "base/text.h"
#include "boards/column_line.h"

/* A board is drawn in cells, and scaled to pixels. */
typedef struct {
    int cell_px, side_px, pitch_x_px, pitch_y_px;
    int across, down; /* boards */
} layout;

enum { MARGIN_PX = 12, CAPTION_PX = 20, WIDEST_CELL_PX = 40, NARROWEST_CELL_PX = 12, PAGE_PX = 960 };

/* About twice as wide as high, with full rows where a few more boards across make them so. */
static layout layout_for(int n, int count)
{
    int across = (int)NQ_MAX(NQ_MIN(ceil(sqrt(2.0 * count)), count), 1);
    for (int wider = across; wider <= across + across / 3; wider++)
        if (count % wider == 0) {
            across = wider;
            break;
        }
    int cell_px = NQ_MAX(NQ_MIN((PAGE_PX / across - MARGIN_PX) / NQ_MAX(n, 1), WIDEST_CELL_PX), NARROWEST_CELL_PX);
    int side_px = n * cell_px;
    return (layout){
        cell_px, side_px, side_px + MARGIN_PX, side_px + CAPTION_PX + MARGIN_PX, across, (count + across - 1) / across};
}

/* A cell is dark if its row plus its column is even, as everywhere in this program. A dashed line draws each row's. */
static void draw_parts(FILE *stream, int n)
{
    fprintf(stream, "<defs>\n<g id=\"cells\"><rect width=\"%d\" height=\"%d\" fill=\"#f1e3c6\"/>\n<path d=\"", n, n);
    for (int row = 0; row < n; row++)
        if (row % 2 < n)
            fprintf(stream, "M%d %d.5H%d", row % 2, row, n);
    fprintf(stream,
            "\" stroke=\"#c39a6b\" stroke-dasharray=\"1\"/>\n"
            "<rect width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#6b4f32\" stroke-width=\".05\"/></g>\n",
            n, n);
    fputs("<g id=\"queen\" fill=\"#20242c\" transform=\"scale(.01)\">\n"
          "<path d=\"M27 72 15 33 33 52 35 23 44 49 50 20 56 49 65 23 67 52 85 33 73 72ZM25 77H75V87H25Z\"/>\n"
          "<path d=\"M15 31h.1M35 21h.1M50 17h.1M65 21h.1M85 31h.1\" stroke=\"#20242c\" stroke-width=\"11\" "
          "stroke-linecap=\"round\"/></g>\n"
          "</defs>\n",
          stream);
}

static void draw_board(FILE *stream, const layout *l, int index, const uint8_t *columns, int n, bool one_based)
{
    int x = MARGIN_PX + index % l->across * l->pitch_x_px, y = MARGIN_PX + index / l->across * l->pitch_y_px;
    fprintf(stream, "<g data-n=\"%d\" transform=\"translate(%d %d) scale(%d)\"><use xlink:href=\"#cells\"/>\n", n, x, y,
            l->cell_px);
    for (int row = 0; row < n; row++)
        fprintf(stream, "<use x=\"%d\" y=\"%d\" xlink:href=\"#queen\"/>\n", columns[row], row);
    char caption[NQ_LINE_ROOM];
    int length = nq_line_text(caption, columns, n, one_based);
    int font_px = NQ_MIN(2 * l->side_px / NQ_MAX(length, 1), 13); /* digits and spaces average half of that in width */
    fprintf(stream, "</g>\n<text x=\"%d\" y=\"%d\" font-size=\"%d\">%s</text>\n", x + l->side_px / 2,
            y + l->side_px + font_px + 4, font_px, caption);
}

void nq_draw_picture(FILE *stream, const uint8_t *columns, int n, int count, bool one_based)
{
    layout l = layout_for(n, count);
    int width = count ? MARGIN_PX + l.across * l.pitch_x_px : 120,
        height = count ? MARGIN_PX / 2 + l.down * l.pitch_y_px : 40;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" "
            "height=\"%d\" viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" text-anchor=\"middle\">\n"
            "<desc>nqueens-mpi</desc>\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height);
    if (count) {
        fprintf(stream, "<title>%d solution%s for N=%d</title>\n", count, nq_plural(count), n);
        draw_parts(stream, n);
    } else {
        fputs("<text x=\"60\" y=\"25\" font-size=\"13\">no solutions</text>\n", stream);
    }
    for (int i = 0; i < count; i++)
        draw_board(stream, &l, i, columns + (size_t)i * n, n, one_based);
    fputs("</svg>\n", stream);
}
