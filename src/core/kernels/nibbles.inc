/* nibble_popcounts, for a CPU that counts one nibble of each byte at a time. Needs low_nibble_popcounts. */
KERNEL_INLINE void nibble_popcounts(bytes a, bytes b, bytes out[2])
{
    out[0] = low_nibble_popcounts(a) + low_nibble_popcounts(b);
    out[1] = low_nibble_popcounts((bytes)((halves)a >> 4)) + low_nibble_popcounts((bytes)((halves)b >> 4));
}
