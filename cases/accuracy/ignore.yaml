# yaml-language-server: $schema=../schema.json
# Samples that ignore_label leaves out.
format: 1
suite: accuracy
tags: [ignore]
cases:
  - id: accuracy/ignore/leaves-both-counts
    why: An ignored sample is neither a hit nor a miss.
    clauses: [ACC-IGNORE, ACC-RATIO]
    scores: [[2, 1], [2, 1], [2, 1]]
    labels: [0, 1, 255]
    ignore_label: 255
    expect: {accuracy: 1/2, hits: 1, count: 2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/minus-one
    why: "-1 is ignored, and does not index the last class from the end."
    clauses: [ACC-IGNORE]
    scores: [[1, 2], [2, 1], [2, 1]]
    labels: [-1, 0, 1]
    ignore_label: -1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/zero
    why: An ignore_label of 0 is set, although it is false as a condition.
    clauses: [ACC-IGNORE]
    scores: [[1, 2], [1, 2], [1, 2]]
    labels: [0, 1, 1]
    ignore_label: 0
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/real-class-that-would-hit
    why: A correct prediction of the ignored class leaves the numerator too.
    clauses: [ACC-IGNORE]
    scores: [[0, 2, 1], [2, 0, 1], [2, 0, 1]]
    labels: [1, 0, 2]
    ignore_label: 1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/ignored-class-still-competes
    why: Predicting the ignored class for another label is a miss, and is counted.
    clauses: [ACC-IGNORE, ACC-TOPK]
    scores: [[1, 9, 2], [2, 0, 1]]
    labels: [2, 0]
    ignore_label: 1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/ignored-class-takes-a-place
    why: The ignored class uses up one of the top two places.
    clauses: [ACC-IGNORE, ACC-TOPK]
    scores: [[9, 5, 3, 1], [9, 5, 3, 1]]
    labels: [2, 1]
    top_k: 2
    ignore_label: 0
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/ignored-class-wins-a-tie
    why: The ignored class is a rival in a tie like any other.
    clauses: [ACC-IGNORE, ACC-TIES]
    scores: [[5, 1, 5], [1, 5, 1]]
    labels: [0, 1]
    ignore_label: 2
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/higher-classes-keep-their-place
    why: Labels above the ignored one are neither ignored nor renumbered.
    clauses: [ACC-IGNORE]
    scores: [[0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 1, 0], [0, 1, 0, 0]]
    labels: [2, 3, 0, 1]
    ignore_label: 1
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/one-past-last-class
    why: A void label equal to the class count is ignored before any range check.
    clauses: [ACC-IGNORE]
    scores: [[2, 1], [2, 1], [1, 2]]
    labels: [0, 2, 0]
    ignore_label: 2
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/never-occurs
    why: An ignore_label that no sample has changes nothing.
    clauses: [ACC-IGNORE]
    scores: [[2, 1], [2, 1], [1, 2]]
    labels: [0, 1, 1]
    ignore_label: 7
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/minus-one-is-not-last-class
    why: An ignore_label of -1 does not name the last class.
    clauses: [ACC-IGNORE]
    scores: [[1, 3, 2], [1, 2, 3]]
    labels: [2, 2]
    ignore_label: -1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/other-negative
    why: "-100 is as good an ignore_label as -1."
    clauses: [ACC-IGNORE]
    scores: [[2, 1], [2, 1], [1, 2]]
    labels: [-100, 0, 0]
    ignore_label: -100
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/sign-matters
    why: Ignoring -2 does not ignore class 2.
    clauses: [ACC-IGNORE]
    scores: [[1, 2, 3], [3, 2, 1], [3, 2, 1]]
    labels: [2, -2, 1]
    ignore_label: -2
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/unset-keeps-zero
    why: With no ignore_label, the field's default of 0 must not take effect.
    clauses: [ACC-IGNORE]
    scores: [[2, 1], [2, 1]]
    labels: [0, 1]
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/unset-keeps-255
    why: With no ignore_label, 255 is a class like any other.
    clauses: [ACC-IGNORE]
    scores: {shape: [2, 256], fill: 0, set: {0 255: 1, 1 255: 1}}
    labels: [255, 0]
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/minus-one-is-not-255
    why: Comparing in eight bits would confuse an ignored -1 with class 255.
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: {shape: [3, 256], fill: 0, set: {0 255: 1, 1 255: 1}}
    labels: [255, 0, -1]
    ignore_label: -1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/255-is-not-511
    why: Class 511 shares its low byte with an ignored 255.
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: {shape: [3, 512], fill: 0, set: {0 511: 1, 1 511: 1}}
    labels: [511, 0, 255]
    ignore_label: 255
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/65535
    why: The void value of a 16-bit mask is past what a short or a half holds.
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: [[2, 1], [2, 1], [1, 2]]
    labels: [65535, 0, 0]
    ignore_label: 65535
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/lowest-integer
    why: The lowest 32-bit integer can be ignored, so it cannot stand for unset.
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: [[2, 1], [2, 1], [1, 2]]
    labels: [-2147483648, 0, 0]
    ignore_label: -2147483648
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/truncated-first
    why: "1.7 is ignored under ignore_label 1, since truncating comes first."
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: [[2, 1, 0], [2, 1, 0], [2, 1, 0]]
    labels: [1.7, 0, 2]
    ignore_label: 1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/not-rounded-into-it
    why: "0.7 is class 0, and is not rounded into an ignored 1."
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: [[2, 1, 0], [2, 1, 0]]
    labels: [0.7, 2]
    ignore_label: 1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/negative-fraction-is-kept
    why: "-0.5 is class 0, and is not floored into an ignored -1."
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: [[2, 1], [2, 1]]
    labels: [-0.5, 1]
    ignore_label: -1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/negative-fraction-is-ignored
    why: "-1.5 truncates to an ignored -1."
    clauses: [ACC-IGNORE, ACC-LABEL]
    scores: [[2, 1], [2, 1], [2, 1]]
    labels: [-1.5, 0, 1]
    ignore_label: -1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/first-and-middle
    why: Samples after an ignored one are still read, each with its own scores.
    clauses: [ACC-IGNORE, ACC-LAYOUT]
    scores: {shape: [5, 5], fill: 0, diagonal: 1}
    labels: [9, 1, 9, 3, 0]
    ignore_label: 9
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/first-pixel
    why: An ignored pixel skips itself, and not the rest of its image.
    clauses: [ACC-IGNORE, ACC-LAYOUT]
    scores: {shape: [1, 2, 2, 2], values: [1, 1, 0, 1, 0, 0, 1, 0]}
    labels: [[255, 0], [1, 1]]
    ignore_label: 255
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/images-weigh-by-pixels
    why: Images with different numbers of counted pixels are pooled, not averaged.
    clauses: [ACC-IGNORE, ACC-RATIO]
    scores: {shape: [2, 2, 1, 3], cycle: [1, 0], each: 3}
    labels: [[0, 255, 255], [0, 1, 1]]
    ignore_label: 255
    expect: {accuracy: 2/4}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/one-image-wholly-ignored
    why: An image with nothing to count adds neither NaN nor 0 to the batch.
    clauses: [ACC-IGNORE, ACC-RATIO]
    scores: {shape: [2, 2, 1, 3], cycle: [1, 0], each: 3}
    labels: [[255, 255, 255], [0, 0, 1]]
    ignore_label: 255
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/all-but-one
    why: One counted sample gives exactly 1, with no epsilon added to the denominator.
    clauses: [ACC-IGNORE, ACC-RATIO]
    scores: {shape: [40, 2], cycle: [0, 1]}
    labels: {shape: [40], fill: -1, set: {23: 1}}
    ignore_label: -1
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/with-top-k
    why: The top-k path leaves ignored samples out too.
    clauses: [ACC-IGNORE, ACC-TOPK]
    scores: [[3, 2, 1], [3, 2, 1], [3, 2, 1], [3, 2, 1]]
    labels: [1, 255, 2, 0]
    top_k: 2
    ignore_label: 255
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/with-top-c
    why: When every class is in the top k, ignored samples still are not hits.
    clauses: [ACC-IGNORE, ACC-TOPK]
    scores: [[2, 1], [2, 1], [2, 1]]
    labels: [1, -1, 0]
    top_k: 2
    ignore_label: -1
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/all
    why: Nothing is left to count, so 1.0 divides 0 by 0 and master gives 0.
    clauses: [ACC-ALL-IGNORED, ACC-IGNORE]
    scores: [[2, 1], [1, 2]]
    labels: [255, 255]
    ignore_label: 255
    expect:
      caffe-1.0: {accuracy: nan, hits: 0, count: 0}
      caffe-master: {accuracy: 0, hits: 0, count: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/all-of-a-real-class
    why: A batch of nothing but the ignored class is no hit, though each is predicted.
    clauses: [ACC-ALL-IGNORED, ACC-IGNORE]
    scores: [[2, 1], [2, 1]]
    labels: [0, 0]
    ignore_label: 0
    expect:
      caffe-1.0: {accuracy: nan}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/all-with-per-class
    why: The per-class top stays 0 where the first top is NaN.
    clauses: [ACC-ALL-IGNORED, ACC-PER-CLASS]
    scores: [[2, 1, 0], [1, 2, 0]]
    labels: [-1, -1]
    ignore_label: -1
    per_class: true
    expect:
      caffe-1.0: {accuracy: nan, per_class: [0, 0, 0]}
      caffe-master: {accuracy: 0, per_class: [0, 0, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/ignore/all-with-top-c
    why: A shortcut that answers 1 when top_k covers every class forgets the empty count.
    clauses: [ACC-ALL-IGNORED, ACC-TOPK]
    scores: {shape: [1, 2, 2, 2], fill: 1}
    labels: {shape: [1, 2, 2], fill: 255}
    top_k: 2
    ignore_label: 255
    expect:
      caffe-1.0: {accuracy: nan}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]
