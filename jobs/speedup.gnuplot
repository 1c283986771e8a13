# Draws speedup.png from the speedup.tsv in this folder, which speedup.sh wrote.
set terminal pngcairo size 1000,460 font "sans,11" noenhanced
set output "speedup.png"
set datafile separator "\t"
stats "speedup.tsv" skip 2 using 1 nooutput
set multiplot layout 1,2 title system("sed -n '1s/^# //p' speedup.tsv")
set grid
set key top left reverse Left
set xlabel "ranks"
set logscale x 2
set xrange [STATS_min / 1.15:STATS_max * 1.15]
set style line 1 linecolor rgb "#0072b2" pointtype 7 linewidth 2
set style line 2 linecolor rgb "#d55e00" pointtype 5 linewidth 2
set style line 3 linecolor rgb "#999999" dashtype 2

# A schedule's columns begin at i with the median. The bars reach from the slowest launch to the fastest.
speedup(i) = column(i + 1)
least(i) = speedup(i) * column(i) / column(i + 5)
most(i) = speedup(i) * column(i) / column(i + 4)

set ylabel "speed-up"
set logscale y 2
set yrange [* < STATS_min / 1.4:STATS_max * 1.4 < *]
set autoscale yfix
set offsets 0, 0, graph 0.04, graph 0.04
plot x with lines linestyle 3 title "ideal", \
     "speedup.tsv" skip 2 using 1:(speedup(2)):(least(2)):(most(2)):xtic(1) with yerrorlines linestyle 1 title "dynamic", \
     "" skip 2 using 1:(speedup(8)):(least(8)):(most(8)) with yerrorlines linestyle 2 title "static"

set ylabel "efficiency, %"
unset logscale y
set offsets 0, 0, graph 0.04, 0
set yrange [0:110 < *]
unset key
plot 100 with lines linestyle 3, \
     for [i = 2:8:6] "speedup.tsv" skip 2 using 1:(100 * speedup(i) / $1):(100 * least(i) / $1):(100 * most(i) / $1):xtic(1) \
         with yerrorlines linestyle (i + 4) / 6
unset multiplot
