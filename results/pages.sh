# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # awk has its own fields, and tests/bench/measure.sh sets the variables
# A part of regenerate.sh: rewrites the tables in README.md and results/README.md from the .tsv files here. Each table
# stands between the lines <!-- NAME --> and <!-- end -->.

# An awk function that gives seconds as people read them, in two digits.
plain_time='function plain(s) {
    if (s < 100) return rounded(s, 2) " s"
    if (s < 6000) return rounded(s / 60, 2) " min"
    if (s < 172800) return rounded(s / 3600, 2) " h"
    return s < 31557600 ? rounded(s / 86400, 2) " days" : rounded(s / 31557600, 2) " years"
}'

# table HEADER: the lines of standard input, which have tabs, as Markdown.
table() {
    echo "| $1 |"
    echo "| $1 |" | sed 's/[^|]\+/ --- /g'
    sed 's/\t/ | /g; s/.*/| & |/'
}

# rows FILE AWK_PROGRAM
rows() { grep -v '^#' "$1" | awk -F '\t' -v OFS='\t' "$rounding $plain_time $2"; }

measured_on() { printf '\n%s.\n' "$(sed -n '1s/^# //p' "$1")"; }

# The public programs' times are as their authors report them; docs/split.md has the links.
headline() {
    {
        rows counts.tsv '$1 >= 16 { print $1, plain($6) }'
        rows estimates.tsv '{ print $1, "about " plain(3600 * $2) }'
    } | awk -v OFS='\t' 'BEGIN { cpu[21] = "21 min"; gpu[22] = "8.6 s"; gpu[26] = "3.1 h"; gpu[28] = "124.7 h" }
        { print $0, cpu[$1], gpu[$1] }' |
        table 'N | nqueens-mpi, one core | ColorSplit, one thread of a 2.1 GHz Xeon | pnqueens, one RTX 5090'
}

times_table() {
    {
        rows counts.tsv '$1 >= 16 { print $1, $2, plain($6), "" }'
        rows estimates.tsv '{ print $1, "", "about " plain(3600 * $2) " ± " $3 "%", rounded($5 / 1000, 2) " GB" }'
    } | table 'N | Solutions counted | CPU time | Memory of a thread, estimated'
    measured_on estimates.tsv
}

figures_table() {
    rows figures.tsv '/textbook|portable|method prefix|whole board|^list|^array|^check|size of|master takes|memory of a (rank|thread)|-np 64|with -o|two jobs|recount/ {
            value = $2 + 0; sub(/^[^ ]+/, "", $2)
            print $1, ($2 ~ /times/ && value < 10 ? sprintf("%.2f", value) : rounded(value, 2)) $2 }' |
        table 'What | Figure'
    measured_on figures.tsv
}

scale_summary() {
    rows scale.tsv '$1 < 30 && $2 >= 64 { key = "N=" $1 ($3 ? ", one rank in " $3 " slow" : ""); if (!(key in seen)) order[++count] = key
            seen[key]; cell[key, $2] = sprintf("%.0f%%", 100 * $5) }
        END { for (i = 1; i <= count; i++) print k = order[i], cell[k, 64], cell[k, 256], cell[k, 1024], cell[k, 4096] }' |
        table 'Simulated efficiency | 64 ranks | 256 | 1,024 | 4,096'
}

largest_jobs_table() {
    rows scale.tsv '$1 == 30 { print $2, $7, sprintf("%.0f min", $4 / 60), sprintf("%.0f%%", 100 * $5), $6, $8 " s" }' |
        table 'N=30: ranks | Threads in each | Time | Efficiency | Records a second | Start'
}

campaigns_table() {
    rows campaigns.tsv '{ row[$5] = row[$5] OFS sprintf("%.1f%%", 100 * $7) }
        END { print "At once" row[0]; print "60 s late" row[60] }' |
        table 'Work repeated, if jobs see the files of others | 5 jobs at a time | 10 | 25 | 100'
}

speedup_table() {
    rows speedup.tsv '/^[0-9]/ { print $1, $3, $5, $9, $11 }' |
        table 'Ranks | Dynamic: speed-up | Utilisation | Static: speed-up | Utilisation'
}

# splice PAGE NAME COMMAND...: puts the output between the page's two markers of that name.
splice() {
    "${@:3}" >"$scratch/piece"
    sed -i -e "/<!-- $2 -->/,/<!-- end -->/{//!d}" -e "/<!-- $2 -->/r $scratch/piece" "$1"
}

pages() {
    splice ../README.md speed headline
    splice README.md times times_table
    splice README.md speedup speedup_table
    splice README.md scale scale_summary
    splice README.md largest largest_jobs_table
    splice README.md campaigns campaigns_table
    splice README.md figures figures_table
}
