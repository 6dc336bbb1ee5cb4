# yaml-language-server: $schema=../schema.json
# N x C x H x W scores, with a label for each pixel.
format: 1
suite: accuracy
tags: [images]
cases:
  - id: accuracy/images/channels-are-planes
    why: Scores are stored a plane for each class, and cannot just be reshaped to rows.
    clauses: [ACC-LAYOUT, ACC-AXIS]
    scores:
      shape: [1, 2, 2, 2]
      values: [9, 8, 1, 7, 2, 3, 6, 4]
    labels: [[[0, 0], [1, 0]]]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/images/divides-by-pixels
    why: The denominator is N * H * W, not the number of images.
    clauses: [ACC-RATIO, ACC-LAYOUT]
    scores: {shape: [2, 2, 2, 2], cycle: [1, 0], each: 4}
    labels: [[[0, 0], [0, 1]], [[0, 1], [1, 1]]]
    expect: {accuracy: 4/8}
    recorded: [caffe-1.0]

  - id: accuracy/images/square-is-not-transposed
    why: In a square image, swapping height with width pairs the wrong labels.
    clauses: [ACC-LAYOUT]
    scores: {shape: [1, 2, 2, 2], values: [1, 0, 1, 1, 0, 1, 0, 0]}
    labels: [[[0, 1], [0, 0]]]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/images/wide
    why: The row stride of a wide image is its width.
    clauses: [ACC-LAYOUT]
    scores: {shape: [1, 3, 2, 5], uniform: [-1, 1], seed: 40}
    labels: {shape: [1, 2, 5], values: [1, 0, 0, 1, 2, 0, 2, 2, 1, 1]}
    expect: {accuracy: 9/10}
    recorded: [caffe-1.0]

  - id: accuracy/images/tall
    why: The row stride of a tall image is not its height.
    clauses: [ACC-LAYOUT]
    scores: {shape: [1, 3, 5, 2], uniform: [-1, 1], seed: 41}
    labels: {shape: [1, 5, 2], values: [2, 1, 2, 0, 0, 0, 0, 1, 0, 0]}
    expect: {accuracy: 9/10}
    recorded: [caffe-1.0]

  - id: accuracy/images/second-image
    why: Each image starts C * H * W scores and H * W labels after the last.
    clauses: [ACC-LAYOUT]
    scores: {shape: [3, 4, 2, 2], uniform: [-1, 1], seed: 42}
    labels: {shape: [3, 2, 2], values: [0, 1, 3, 1, 1, 3, 3, 3, 3, 0, 1, 1]}
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/images/labels-with-channel-axis
    why: Masks usually arrive as N x 1 x H x W, which must not broadcast over the batch.
    clauses: [ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 3], uniform: [-1, 1], seed: 43}
    labels: {shape: [2, 1, 2, 3], values: [2, 1, 1, 0, 1, 1, 1, 0, 2, 0, 0, 0]}
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/images/flat-labels
    why: A flat list of N * H * W labels is as good as a mask.
    clauses: [ACC-LAYOUT]
    scores: {shape: [2, 3, 3, 2], uniform: [-1, 1], seed: 44}
    labels: [0, 2, 0, 1, 1, 0, 2, 0, 0, 0, 1, 2]
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/images/labels-of-swapped-shape
    why: A mask declared W x H is still read in storage order, and not transposed to fit.
    clauses: [ACC-LAYOUT]
    scores: {shape: [1, 4, 2, 3], uniform: [-1, 1], seed: 45}
    labels: {shape: [1, 3, 2], values: [0, 0, 3, 0, 2, 1]}
    expect: {accuracy: 5/6}
    recorded: [caffe-1.0]

  - id: accuracy/images/labels-batch-last
    why: Labels of H x W x N are not moved to match the scores.
    clauses: [ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 3], uniform: [-1, 1], seed: 46}
    labels: {shape: [2, 3, 2], values: [0, 1, 2, 2, 1, 2, 0, 0, 2, 1, 0, 0]}
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/images/one-pixel
    why: Global pooling leaves N x C x 1 x 1, where the last axis is not the classes.
    clauses: [ACC-LAYOUT, ACC-AXIS]
    scores: {shape: [4, 3, 1, 1], uniform: [-1, 1], seed: 47}
    labels: [0, 1, 1, 0]
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/images/every-axis-alike
    why: With N, C, H and W all equal, any mix-up of axes fits and only values show it.
    clauses: [ACC-LAYOUT, ACC-AXIS]
    scores: {shape: [3, 3, 3, 3], uniform: [-1, 1], seed: 48}
    labels: [2, 0, 0, 0, 1, 2, 2, 1, 1, 0, 0, 2, 0, 2, 2, 2, 1, 2, 1, 0, 2, 1, 1, 2, 0, 0, 2]
    expect: {accuracy: 26/27}
    recorded: [caffe-1.0]

  - id: accuracy/images/pixels-equal-classes
    why: N x C labels fit here only because H * W equals C, and are still one for each pixel.
    clauses: [ACC-LAYOUT]
    scores: {shape: [2, 4, 2, 2], uniform: [-1, 1], seed: 49}
    labels: {shape: [2, 4], values: [2, 1, 1, 3, 0, 2, 0, 1]}
    expect: {accuracy: 7/8}
    recorded: [caffe-1.0]

  - id: accuracy/images/segmentation-batch
    why: "21 classes with a void border use ignoring, layout and both tops at once."
    clauses: [ACC-LAYOUT, ACC-IGNORE, ACC-PER-CLASS]
    scores: {shape: [2, 21, 17, 19], uniform: [-1, 1], seed: 50}
    labels:
      shape: [2, 1, 17, 19]
      integers: [0, 20]
      seed: 51
      set: {0 0 0 0: 255, 0 0 0 1: 255, 1 0 16 18: 255}
    top_k: 5
    ignore_label: 255
    per_class: true
    expect:
      accuracy: 145/643
      per_class: [3/29, 5/34, 9/36, 9/32, 10/27, 10/43, 3/27, 11/26, 6/25, 5/27, 6/36, 10/33, 5/30,
        8/30, 4/20, 4/32, 13/32, 3/25, 4/30, 7/36, 10/33]
    recorded: [caffe-1.0]
