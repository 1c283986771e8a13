# Draws time.png from the tables beside it.
set terminal pngcairo size 860,520 font "sans,11"
set datafile separator "\t"
set grid
set key top left reverse Left

set output "time.png"
set title "CPU time of a count on one thread"
set xlabel "N"
set ylabel "seconds"
set logscale y
set format y "10^{%T}"
set xtics 12, 2
set xrange [11.5:30.5]
set yrange [1e-3:1e10]
curve(method, kernel) = sprintf("< awk -F '\t' '$1 == \"%s\" && $2 == \"%s\"' curves.tsv", method, kernel)
kernels = system("awk -F '\t' '$1 == \"split\" { print $2 }' curves.tsv | uniq | xargs")
colours = "#999999 #0072b2 #d55e00"
plot for [i = 1:words(kernels)] curve("prefix", word(kernels, i)) using 3:4 with linespoints \
         linecolor rgb word(colours, i) pointtype 9 dashtype 2 title "prefix, ".word(kernels, i), \
     for [i = 1:words(kernels)] curve("split", word(kernels, i)) using 3:4 with linespoints \
         linecolor rgb word(colours, i) pointtype 7 linewidth 2 title "split, ".word(kernels, i), \
     "counts.tsv" using 1:($1 >= 20 ? $6 : NaN) with points linecolor rgb word(colours, words(kernels)) pointtype 7 notitle, \
     "estimates.tsv" using 1:($2 * 3600) with points linecolor rgb word(colours, words(kernels)) pointtype 6 \
         pointsize 1.4 title "split, ".word(kernels, words(kernels)).", estimated"
