# yaml-language-server: $schema=../schema.json
# Inputs that Caffe refuses at set-up.
format: 1
suite: accuracy
tags: [rejections]
cases:
  - id: accuracy/rejections/top-k-one-too-many
    why: top_k is refused one above the class count, and not clamped.
    clauses: [ACC-TOPK-RANGE]
    scores: [[1, 2, 3]]
    labels: [0]
    top_k: 4
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/top-5-of-two-classes
    why: A top-5 layer left in a net retrained for two classes, with a batch larger than 5.
    clauses: [ACC-TOPK-RANGE]
    scores: {shape: [8, 2], fill: 1}
    labels: {shape: [8], fill: 0}
    top_k: 5
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/top-2-of-one-class
    why: One class leaves no room for a top-2.
    clauses: [ACC-TOPK-RANGE]
    scores: [[1], [2]]
    labels: [0, 0]
    top_k: 2
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/top-k-in-an-image
    why: The bound is C, and not the C * H * W scores of an image.
    clauses: [ACC-TOPK-RANGE]
    scores: {shape: [1, 2, 3, 3], fill: 1}
    labels: {shape: [1, 3, 3], fill: 0}
    top_k: 3
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/top-k-on-another-axis
    why: The bound is the class axis, though axis 1 is long enough.
    clauses: [ACC-TOPK-RANGE, ACC-AXIS]
    scores: {shape: [1, 5, 2], fill: 1}
    labels: {shape: [5], fill: 0}
    top_k: 3
    axis: 2
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/top-k-with-all-ignored
    why: The check comes at set-up, so it holds when no sample would be ranked.
    clauses: [ACC-TOPK-RANGE, ACC-IGNORE]
    scores: [[1, 2]]
    labels: [-1]
    top_k: 3
    ignore_label: -1
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/top-k-past-16-bits
    why: A top_k of 65,537 must not wrap to 1.
    clauses: [ACC-TOPK-RANGE]
    scores: [[1, 2]]
    labels: [1]
    top_k: 65537
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/axis-equals-rank
    why: Axis 2 of two does not wrap to 0 or clamp to 1, though either would fit a square.
    clauses: [ACC-AXIS-RANGE]
    scores: [[1, 2], [4, 3]]
    labels: [1, 0]
    axis: 2
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/axis-below-minus-rank
    why: Axis -3 of two does not wrap round a second time.
    clauses: [ACC-AXIS-RANGE]
    scores: [[1, 2], [4, 3]]
    labels: [1, 0]
    axis: -3
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/axis-of-a-padded-shape
    why: Scores are not padded to four axes, where axis 3 would be one class.
    clauses: [ACC-AXIS-RANGE]
    scores: [[1, 2], [4, 3]]
    labels: {shape: [4], fill: 0}
    axis: 3
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/axis-4-of-four
    why: An image batch has no axis 4.
    clauses: [ACC-AXIS-RANGE]
    scores: {shape: [2, 2, 2, 2], fill: 1}
    labels: {shape: [8], fill: 0}
    axis: 4
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/default-axis-of-a-vector
    why: A bare vector has no axis 1, and is not promoted to a batch of one.
    clauses: [ACC-AXIS-RANGE]
    scores: [1, 3, 2]
    labels: [1]
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/vector-is-not-a-column
    why: A vector of N scores with N labels is not read as N samples of one class.
    clauses: [ACC-AXIS-RANGE]
    scores: [0.2, 0.9, 0.4]
    labels: [0, 0, 0]
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/scalar-scores
    why: A scalar has no axis at all, not even 0.
    clauses: [ACC-AXIS-RANGE]
    scores: 1
    labels: 0
    axis: 0
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/one-label-short
    why: Pairing samples with labels must not stop at the shorter list.
    clauses: [ACC-LABEL-COUNT]
    scores: [[1, 2], [1, 2], [1, 2]]
    labels: [1, 1]
    expect: {rejected: it needs 3 labels and has 2}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/one-label-over
    why: A spare label is refused, and not dropped.
    clauses: [ACC-LABEL-COUNT]
    scores: [[1, 2, 3], [1, 2, 3]]
    labels: [2, 2, 2]
    expect: {rejected: it needs 2 labels and has 3}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/one-label-for-all
    why: A single label is not broadcast over the batch.
    clauses: [ACC-LABEL-COUNT]
    scores: [[1, 2], [1, 2], [1, 2]]
    labels: [1]
    expect: {rejected: it needs 3 labels and has 1}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/one-hot
    why: N x C one-hot labels are refused, and not decoded.
    clauses: [ACC-LABEL-COUNT]
    scores: [[1, 2, 3], [3, 2, 1]]
    labels: [[0, 0, 1], [1, 0, 0]]
    expect: {rejected: it needs 2 labels and has 6}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/two-labels-each
    why: Labels that agree on axis 0 can still be too many.
    clauses: [ACC-LABEL-COUNT]
    scores: [[1, 2, 3, 4], [4, 3, 2, 1]]
    labels: [[3, 2], [0, 1]]
    expect: {rejected: it needs 2 labels and has 4}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/one-label-for-each-image
    why: N labels do not serve N x C x H x W scores, by flattening or by broadcasting.
    clauses: [ACC-LABEL-COUNT, ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 2], fill: 1}
    labels: [0, 1]
    expect: {rejected: it needs 8 labels and has 2}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/n-by-c-labels-for-images
    why: N x C x H x W scores take N * H * W labels, not N x C.
    clauses: [ACC-LABEL-COUNT, ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 2], fill: 1}
    labels: {shape: [2, 3], fill: 0}
    expect: {rejected: it needs 8 labels and has 6}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/one-mask-for-all-images
    why: One H x W mask is not shared among the batch.
    clauses: [ACC-LABEL-COUNT, ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 2], fill: 1}
    labels: {shape: [1, 2, 2], fill: 0}
    expect: {rejected: it needs 8 labels and has 4}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/colour-mask
    why: A three-channel mask gives three labels a pixel; Caffe blames top_k for it.
    clauses: [ACC-LABEL-COUNT, ACC-TOPK-RANGE]
    scores: {shape: [1, 2, 2, 2], fill: 1}
    labels: {shape: [1, 3, 2, 2], fill: 0}
    expect: {rejected: it needs 4 labels and has 12}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/labels-fit-another-axis
    why: The class axis is never guessed from the number of labels.
    clauses: [ACC-LABEL-COUNT, ACC-AXIS]
    scores: {shape: [2, 3], fill: 1}
    labels: [0, 1, 0]
    expect: {rejected: it needs 2 labels and has 3}
    recorded: [caffe-1.0]

  - id: accuracy/rejections/spare-label-is-ignored
    why: Labels are counted before any is ignored.
    clauses: [ACC-LABEL-COUNT, ACC-IGNORE]
    scores: [[1, 2, 3], [1, 2, 3]]
    labels: [2, 255, 2]
    ignore_label: 255
    expect: {rejected: it needs 2 labels and has 3}
    recorded: [caffe-1.0]
