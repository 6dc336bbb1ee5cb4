/* Vectors of scores, in the extension that GCC and Clang share. A true comparison is -1. */

#undef Scores
#undef Lanes
#undef Int32s
#define Scores TYPED(Scores)
#define Lanes TYPED(Lanes)
#define Int32s TYPED(Int32s)
typedef SCORE Scores __attribute__((vector_size(VECTOR_BYTES)));
typedef LANE Lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Int32s __attribute__((vector_size(4 * LANES)));

/* Joins two vectors and picks lanes of the pair by number. */
#undef SHUFFLE
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Lanes){__VA_ARGS__})
#endif

INLINE Scores TYPED(load)(const SCORE *scores) {
    Scores vector;
    memcpy(&vector, scores, sizeof vector);
    return vector;
}

INLINE Lanes TYPED(load_int32s)(const int32_t *values) {
    Int32s vector;
    memcpy(&vector, values, sizeof vector);
    return __builtin_convertvector(vector, Lanes);
}

INLINE void TYPED(store_int32s)(int32_t *values, Lanes lanes) {
    Int32s vector = __builtin_convertvector(lanes, Int32s);
    memcpy(values, &vector, sizeof vector);
}

/* Subtracting zero changes no value, so all that remains of it is the broadcast. */
INLINE Scores TYPED(repeat)(SCORE score) { return score - (Scores){0}; }
INLINE Lanes TYPED(repeat_lane)(LANE value) { return value - (Lanes){0}; }

INLINE Lanes TYPED(select)(Lanes mask, Lanes yes, Lanes no) { return (mask & yes) | (~mask & no); }

INLINE Lanes TYPED(lane_numbers)(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return TYPED(load_int32s)(numbers);
}

/* -1 for each rival. `before` and `after` mark the classes on either side of the true one. */
INLINE Lanes TYPED(rivals)(Rule rule, Scores scores, Scores truth, Lanes before, Lanes after) {
    switch (rule) {
    case HIGHER_INDEX_WINS: return (Lanes)(scores > truth) | (after & ~(Lanes)(scores < truth));
    case AGAINST_LABEL: return (Lanes)(scores >= truth);
    case LOWER_INDEX_WINS:
        return (~(Lanes)(scores <= truth) & (Lanes)(truth == truth)) |
               (before & ((Lanes)(scores == truth) | (Lanes)(scores != scores)));
    default: return (Lanes)(scores > truth);
    }
}

INLINE Lanes TYPED(rivals_at)(Rule rule, Scores scores, Scores truth, Lanes index, Lanes label) {
    return TYPED(rivals)(rule, scores, truth, (Lanes)(index < label), (Lanes)(index > label));
}

/* Lane i of the result is the sum of all lanes of vectors[i]. */
INLINE Lanes TYPED(sum_each)(const Lanes vectors[LANES]) {
#if LANES == 2
    return SHUFFLE(vectors[0], vectors[1], 0, 2) + SHUFFLE(vectors[0], vectors[1], 1, 3);
#elif LANES == 4
    Lanes pairs[2];
    for (int i = 0; i < 2; i++) {
        Lanes a = vectors[2 * i], b = vectors[2 * i + 1];
        pairs[i] = SHUFFLE(a, b, 0, 4, 2, 6) + SHUFFLE(a, b, 1, 5, 3, 7);
    }
    return SHUFFLE(pairs[0], pairs[1], 0, 1, 4, 5) + SHUFFLE(pairs[0], pairs[1], 2, 3, 6, 7);
#else
    /* Only the last step crosses the 128-bit halves, which is the slow kind of shuffle. */
    Lanes pairs[4], fours[2];
    for (int i = 0; i < 4; i++) {
        Lanes a = vectors[2 * i], b = vectors[2 * i + 1];
        pairs[i] = SHUFFLE(a, b, 0, 8, 1, 9, 4, 12, 5, 13) +
                   SHUFFLE(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
    }
    for (int i = 0; i < 2; i++) {
        Lanes a = pairs[2 * i], b = pairs[2 * i + 1];
        fours[i] = SHUFFLE(a, b, 0, 1, 8, 9, 4, 5, 12, 13) +
                   SHUFFLE(a, b, 2, 3, 10, 11, 6, 7, 14, 15);
    }
    Lanes a = fours[0], b = fours[1];
    return SHUFFLE(a, b, 0, 1, 2, 3, 8, 9, 10, 11) + SHUFFLE(a, b, 4, 5, 6, 7, 12, 13, 14, 15);
#endif
}
