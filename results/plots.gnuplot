# Draws time.png and scaling.png from the tables beside it.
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
set xrange [11.5:26.5]
curve(method, kernel) = sprintf("< awk -F '\t' '$1 == \"%s\" && $2 == \"%s\"' curves.tsv", method, kernel)
kernels = system("awk -F '\t' '$1 == \"split\" { print $2 }' curves.tsv | uniq | xargs")
colours = "#999999 #0072b2 #d55e00"
plot for [i = 1:words(kernels)] curve("prefix", word(kernels, i)) using 3:4 with linespoints \
         linecolor rgb word(colours, i) pointtype 9 dashtype 2 title "prefix, ".word(kernels, i), \
     for [i = 1:words(kernels)] curve("split", word(kernels, i)) using 3:4 with linespoints \
         linecolor rgb word(colours, i) pointtype 7 linewidth 2 title "split, ".word(kernels, i), \
     "< sed -n 's/^N=\\(2[0-9]\\), sampled[^\t]*\\(\t[^ ]*\\) h.*/\\1\\2/p' speed.tsv" using 1:($2 * 3600) with points linecolor rgb word(colours, words(kernels)) pointtype 6 \
         pointsize 1.4 title "split, best kernel, estimated"

set output "scaling.png"
set title "Speed-up with ranks, method split"
set xlabel "ranks"
set ylabel "speed-up over one rank"
set logscale xy 2
set format y "%g"
set xtics 1, 4
set ytics 1, 4
set xrange [0.8:5500]
set yrange [0.8:5500]
simulated(n) = sprintf("< awk -F '\t' '$1 == %d && $3 == 0' scale.tsv", n)
plot x with lines linecolor rgb "#999999" title "ideal", \
     "< awk -F '\t' '/^-np 2 against -np 1, split/ { print 2 \"\t\" $4 }' benchmark.tsv" using 1:2 with points \
         linecolor rgb "black" pointtype 7 pointsize 1.5 title "N=20, measured", \
     simulated(22) using 2:($2 * $5) with linespoints linecolor rgb "#0072b2" pointtype 6 pointsize 1.5 dashtype 2 \
         title "N=22, simulated", \
     simulated(26) using 2:($2 * $5) with linespoints linecolor rgb "#d55e00" pointtype 4 pointsize 1.5 dashtype 2 \
         title "N=26, simulated"
