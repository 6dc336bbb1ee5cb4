/* Adding a ranked tile to a thread's totals. */

static void add_to_bins(const Tile *tile, int32_t top_k, const Tally *tally) {
    int size = tile->size;
    uint32_t bin[TILE];
    for (int i = 0; i < size; i++)
        bin[i] = 2 * (uint32_t)((tile->label[i] + 1) & tile->counted[i]) + (tile->rivals[i] < top_k);

    int64_t *copies[BIN_COPIES];
    for (int copy = 0; copy < BIN_COPIES; copy++) copies[copy] = tally->bins + copy * tally->bin_stride;
    int i = 0;
    for (; i + BIN_COPIES <= size; i += BIN_COPIES)
        for (int copy = 0; copy < BIN_COPIES; copy++) copies[copy][bin[i + copy]]++;
    for (; i < size; i++) copies[0][bin[i]]++;
}

static void add_tile(const Tile *tile, int32_t top_k, Tally *tally) {
    int32_t hits = 0, count = 0;
    for (int i = 0; i < tile->size; i++) {
        hits -= tile->counted[i] & -(int32_t)(tile->rivals[i] < top_k);
        count -= tile->counted[i];
    }
    tally->hits += hits;
    tally->count += count;
    if (tally->bins) add_to_bins(tile, top_k, tally);
    if (tally->rivals)
        memcpy(tally->rivals + tile->first, tile->rivals, (size_t)tile->size * sizeof(int32_t));
}
