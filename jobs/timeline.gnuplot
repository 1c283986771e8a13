# A part of timeline.sh: draws the picture from the files and the variables that timeline.awk has written.
row_px = rows <= 4 ? 36 : rows <= 24 ? 22 : 13
height_px = 125 + row_px * (rows < 64 ? rows : 64)
set terminal @terminal size 1000,height_px font "sans,10" noenhanced

plural(count) = count == 1 ? "" : "s"
set title sprintf("%d rank%s on %d host%s, busy for %.0f%% of the time", rows, plural(rows), hosts, plural(hosts), 100 * busy) \
    font "sans,12"
unit = span < 300 ? 1 : span < 18000 ? 60 : 3600
set xlabel unit == 1 ? "seconds" : unit == 60 ? "minutes" : "hours"
set xrange [0:span / unit]
set xtics out nomirror
set yrange [rows + 0.5:0.5]
set y2range [rows + 0.5:0.5]
small = rows <= 24 ? "sans,10" : "sans,8"
set ytics scale 0 font small
set y2tics scale 0 font small
set label "busy" at graph 1,1 offset 1,0.7
set key at graph 0,1 + 4.0 / height_px left bottom horizontal reverse Left samplen 1.5 maxrows 1
set style fill solid noborder

plot "rows" using (0):1:(0):(span / unit):($1 - 0.42):($1 + 0.42) with boxxyerror linecolor rgb "#f6dcc0" title "idle", \
     "bars" using ($1 / unit):3:($1 / unit):($2 / unit):3:4:($5 > 0 ? 0x4a9fd4 : 0x0b62a4) with boxxyerror linecolor rgb variable notitle, \
     keyentry with boxes linecolor rgb "#0b62a4" title "busy", \
     "borders" using (0):1:(span / unit):(0) with vectors nohead linecolor rgb "black" linewidth 1.5 notitle, \
     "cuts" using ($1 / unit):(0.5):(0):(rows) with vectors nohead linecolor rgb "black" dashtype 2 notitle, \
     "labels" using (0):1:ytic(2):y2tic(3) with dots linecolor rgb "#ff000000" notitle
