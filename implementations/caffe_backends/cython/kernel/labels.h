/* Turning a tile's labels into classes. The loops have no branches, so they are vectorised. */

/* Stores one truncated label, and returns non-zero if it is neither a class nor ignored. */
INLINE int32_t put_label(const Batch *batch, Tile *tile, int i, int32_t value, int32_t fits) {
    int32_t ignored = -(int32_t)(value == batch->ignore_label) & -(int32_t)batch->has_ignore_label;
    int32_t outside = -(int32_t)((uint32_t)value >= (uint32_t)batch->classes);
    tile->label[i] = value & ~ignored;
    tile->counted[i] = ~ignored;
    return (outside & ~ignored) | !fits;
}

/* FITS says whether `label` truncates to an int32. Converting any other float is undefined. */
#define READ_LABELS(TYPE, FITS)                                                  \
    for (int i = from; i < to; i++) {                                            \
        TYPE label = ((const TYPE *)batch.labels)[first + i];                    \
        int32_t fits = FITS;                                                     \
        bad |= put_label(&batch, tile, i, (int32_t)(fits ? label : 0), fits);    \
    }

/* `batch` is a copy, which tells the compiler that writing the tile cannot change it. */
static bool read_label_range(Batch batch, Tile *restrict tile, int from, int to) {
    int64_t first = tile->first;
    int32_t bad = 0;
    switch (batch.label_type) {
    case FLOAT32: READ_LABELS(float, (label >= -0x1p31f) & (label < 0x1p31f)) break;
    case FLOAT64: READ_LABELS(double, (label > -0x1p31 - 1) & (label < 0x1p31)) break;
    case UINT8: READ_LABELS(uint8_t, 1) break;
    case INT32: READ_LABELS(int32_t, 1) break;
    default: READ_LABELS(int64_t, (label >= INT32_MIN) & (label <= INT32_MAX)) break;
    }
    return !bad;
}

/* Returns false if any label is out of range. */
static bool read_labels(const Batch *batch, Tile *tile) {
    return read_label_range(*batch, tile, 0, tile->size);
}

static int first_bad_label(const Batch *batch, Tile *tile) {
    int i = 0;
    while (i < tile->size - 1 && read_label_range(*batch, tile, i, i + 1)) i++;
    return i;
}
