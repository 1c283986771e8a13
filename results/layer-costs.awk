# Turns the samples of tests/bench/layer_costs.c into src/core/split/layer_costs.inc. Each is first corrected for the
# machine's drift, to the speed at which its yardstick takes the mean time.
#
# The boards after the last that was sampled are extrapolated. Each has the layers of the board that is smaller by four,
# and its time grows from the board that is smaller by two as that did from the one before, and by a fifth more.
/^#/ { print "/*" substr($0, 2) " */"; next }
{
    count[$1, $2]++
    sum[$1, $2] += $3 / $4
    squares[$1, $2] += ($3 / $4) ^ 2
    layers[$1] = $2 >= layers[$1] ? $2 + 1 : layers[$1]
    yardstick += $4
    samples++
}

function measure(n,    l, k, mean, variance) {
    for (l = 0; l < layers[n]; l++) {
        k = count[n, l]
        mean = sum[n, l] / k
        variance += (squares[n, l] - k * mean ^ 2 + (0.4 * mean) ^ 2) / k ^ 2 * yardstick ^ 2 # as in samples.c
        total[n] += seconds[n, l] = mean * yardstick
    }
    return 200 * sqrt(variance) / total[n]
}

function extrapolate(n,    l) {
    total[n] = total[n - 2] * (total[n - 2] / total[n - 4]) * GROWTH_OF_GROWTH
    layers[n] = layers[n - 4]
    for (l = 0; l < layers[n]; l++)
        seconds[n, l] = seconds[n - 4, l] * total[n] / total[n - 4]
    return 70
}

END {
    GROWTH_OF_GROWTH = 1.2
    yardstick /= samples
    print "/* Written by `results/regenerate.sh layers`. */\n// clang-format off"
    for (n = 16; n <= 32; n++) {
        row = sprintf("/* %d */ {%d, {", n, (n in layers ? measure(n) : extrapolate(n)) + 0.999)
        for (l = 0; l < layers[n] && seconds[n, l] > total[n] / 1e4; l++)
            row = row sprintf("%s%.3g", l ? ", " : "", seconds[n, l])
        print row "}},"
    }
}
