# A part of timeline.sh: turns records into the bars and labels that timeline.gnuplot draws.
#
# Its input has sorted lines of: folder, host, rank, thread, start, end. It is given twice: the first pass finds the rows
# and the time that they span, and the second makes the bars. Row r is one rank on one host, from r - 0.5 to r + 0.5.
# It writes the files bars, rows, borders and labels, and prints the figures of the title as gnuplot's variables.

function end_bar() {
    if (bar_end > bar_start)
        printf "%.6f %.6f %.5f %.5f %d\n", bar_start, bar_end, top, bottom, (striped && ++stripe % 2) >"bars"
    bar_start = bar_end
}

# Only what cannot end a quoted label.
function plain(text) {
    gsub(/[^A-Za-z0-9._\/-]/, "?", text)
    return text
}

BEGIN { PIXELS = 800; MOST_LABELS = 64; MOST_STRIPED = 256; print -1 >"borders" }

NR == FNR {
    if (!(($1, $2, $3) in row_of)) {
        row_of[$1, $2, $3] = ++rows
        rank[rows] = $3
        group[rows] = plain(substr($1, 3) $2)
        hosts += !seen[$2]++
    }
    if ($4 >= threads[rows]) {
        all_threads += $4 + 1 - threads[rows]
        threads[rows] = $4 + 1
    }
    if ($6 > span)
        span = $6
    next
}

NF == 6 {
    row = row_of[$1, $2, $3]
    pixel = span / PIXELS
    striped = all_threads <= MOST_STRIPED
    if ((row, $4) in begun) {
        start = $5 > bar_end ? $5 : bar_end # the master's clock is a little late, and portions have the seconds of all
    } else {
        end_bar()
        begun[row, $4]
        stripe = 1
        start = bar_start = bar_end = $5 > 0 ? $5 : 0
        top = row - 0.42 + 0.84 * $4 / threads[row]
        bottom = top + 0.84 / threads[row]
    }
    if (start > bar_end + pixel) {
        end_bar()
        bar_start = start
    } else if (striped && bar_end > bar_start + 4 * pixel) {
        end_bar()
    }
    if ($6 > start)
        busy[row] += $6 - start
    bar_end = $6 > start ? $6 : start
}

END {
    end_bar()
    span = span > 0 ? span : 1e-6
    every = int((rows + MOST_LABELS - 1) / MOST_LABELS)
    for (row = 1; row <= rows; row++) {
        all_busy += busy[row]
        print row >"rows"
        if (row > 1 && group[row] != group[row - 1])
            print row - 0.5 >"borders"
        if ((row - 1) % every == 0) {
            name = group[row] == labelled ? "" : group[row] "   "
            labelled = group[row]
            printf "%d \"%srank %d\" \"%.0f%%\"\n", row, name, rank[row], 100 * busy[row] / threads[row] / span >"labels"
        }
    }
    printf "rows = %d; hosts = %d; span = %.6f; busy = %.4f\n", rows, hosts, span, all_busy / all_threads / span
}
