/* Ranking when each class has a plane of its own (inner > 1): a vector holds several positions. */

INLINE void TYPED(rank_run)(Rule rule, const Batch *batch, const SCORE *scores, const int32_t *label,
                            int32_t *rivals, int size) {
    int64_t inner = batch->inner;
    int32_t classes = batch->classes;
    SCORE truths[TILE];
    for (int i = 0; i < size; i++) truths[i] = scores[label[i] * inner + i];
    for (int i = 0; i < size; i += LANES) {
        if (i > size - LANES) i = size - LANES;
        Scores truth = TYPED(load)(truths + i);
        Lanes labels = TYPED(load_int32s)(label + i), index = {0}, sum = {0};
        for (int32_t c = 0; c < classes; c++, index += 1)
            sum += TYPED(rivals_at)(rule, TYPED(load)(scores + c * inner + i), truth, index, labels);
        TYPED(store_int32s)(rivals + i, OWN_COUNT(rule) - sum);
    }
}

INLINE void TYPED(rank_planes)(Rule rule, const Batch *batch, Tile *tile) {
    int64_t inner = batch->inner;
    for (int i = 0, size; i < tile->size; i += size) {
        int64_t image = (tile->first + i) / inner, offset = (tile->first + i) % inner;
        const SCORE *scores = (const SCORE *)batch->scores + image * batch->classes * inner + offset;
        size = inner - offset < tile->size - i ? (int)(inner - offset) : tile->size - i;
        if (size < LANES)
            TYPED(rank_singly)(rule, batch, tile, i, i + size);
        else
            TYPED(rank_run)(rule, batch, scores, tile->label + i, tile->rivals + i, size);
    }
}
