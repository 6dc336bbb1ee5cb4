/* Adding a ranked tile to a thread's totals. */

/* Up to here, searching the tile once for each bin beats incrementing a bin for each position. */
enum { MOST_CLASSES_SEARCHED = VECTOR_BYTES * 3 / 4 };

INLINE uint32_t bin_of(const Tile *tile, int i, int32_t top_k) {
    return 2 * (uint32_t)((tile->label[i] + 1) & tile->counted[i]) + (tile->rivals[i] < top_k);
}

static void search_for_bins(const Tile *tile, const Batch *batch, int64_t *bins) {
    typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
    enum { PART = TILE / VECTOR_BYTES / 2 }; /* few enough vectors that a byte can count them */
    _Static_assert(PART <= UINT8_MAX, "a lane's count would wrap");
    Bytes bin[TILE / VECTOR_BYTES];
    int size = tile->size, vectors = (size + VECTOR_BYTES - 1) / VECTOR_BYTES;
    int32_t top_k = batch->top_k;
    bin[vectors - 1] = (Bytes){0}; /* what the tile does not fill counts as ignored */
    for (int i = 0; i < size; i++) ((uint8_t *)bin)[i] = (uint8_t)bin_of(tile, i, top_k);

    for (int first = 0; first < vectors; first += PART) {
        int last = (int)smaller(first + PART, vectors);
        for (int miss = 2; miss < 2 * (batch->classes + 1); miss += 2) {
            Bytes misses = {0}, hits = {0};
            for (int v = first; v < last; v++) {
                misses -= (Bytes)(bin[v] == (uint8_t)miss);
                hits -= (Bytes)(bin[v] == (uint8_t)(miss + 1));
            }
            uint16_t miss_count = 0, hit_count = 0;
            for (int lane = 0; lane < VECTOR_BYTES; lane++) {
                miss_count += misses[lane];
                hit_count += hits[lane];
            }
            bins[miss] += miss_count;
            bins[miss + 1] += hit_count;
        }
    }
}

static void increment_bins(const Tile *tile, int32_t top_k, const Tally *tally) {
    int size = tile->size;
    uint32_t bin[TILE];
    for (int i = 0; i < size; i++) bin[i] = bin_of(tile, i, top_k);

    int64_t *copies[BIN_COPIES];
    for (int copy = 0; copy < BIN_COPIES; copy++)
        copies[copy] = tally->bins + copy * tally->bin_stride;
    int i = 0;
    for (; i + BIN_COPIES <= size; i += BIN_COPIES)
        for (int copy = 0; copy < BIN_COPIES; copy++) copies[copy][bin[i + copy]]++;
    for (; i < size; i++) copies[0][bin[i]]++;
}

static void add_tile(const Tile *tile, const Batch *batch, Tally *tally) {
    int32_t top_k = batch->top_k, hits = 0, count = 0;
    for (int i = 0; i < tile->size; i++) {
        hits -= tile->counted[i] & -(int32_t)(tile->rivals[i] < top_k);
        count -= tile->counted[i];
    }
    tally->hits += hits;
    tally->count += count;
    if (tally->bins && batch->classes <= MOST_CLASSES_SEARCHED)
        search_for_bins(tile, batch, tally->bins);
    else if (tally->bins)
        increment_bins(tile, top_k, tally);
    if (tally->rivals)
        memcpy(tally->rivals + tile->first, tile->rivals, (size_t)tile->size * sizeof(int32_t));
}
