/* One score at a time: for types without vectors, and for what is too short to fill one. */

/* `x != x` asks for NaN, and the integer types share this code. */
#pragma GCC diagnostic ignored "-Wtautological-compare"

INLINE bool TYPED(is_rival)(Rule rule, SCORE score, SCORE truth, int32_t index, int32_t label) {
    switch (rule) {
    case HIGHER_INDEX_WINS: return (score > truth) | ((index > label) & !(score < truth));
    case AGAINST_LABEL: return score >= truth;
    case LOWER_INDEX_WINS:
        return (!(score <= truth) & (truth == truth)) |
               ((index < label) & ((score == truth) | (score != score)));
    default: return score > truth;
    }
}

INLINE void TYPED(rank_singly_by)(Rule rule, const Batch *batch, Tile *tile, int from, int to) {
    int64_t inner = batch->inner, position = tile->first + from, offset = position % inner;
    int32_t classes = batch->classes;
    const SCORE *image = (const SCORE *)batch->scores + (position - offset) * classes;
    for (int i = from; i < to; i++) {
        int32_t label = tile->label[i], rivals = OWN_COUNT(rule);
        SCORE truth = image[label * inner + offset];
        for (int32_t c = 0; c < classes; c++)
            rivals += TYPED(is_rival)(rule, image[c * inner + offset], truth, c, label);
        tile->rivals[i] = rivals;
        if (++offset == inner) {
            image += classes * inner;
            offset = 0;
        }
    }
}

static void TYPED(rank_singly)(const Batch *batch, Tile *tile, int from, int to) {
    WITH_CONSTANT_RULE(batch->rule, TYPED(rank_singly_by), batch, tile, from, to);
}
