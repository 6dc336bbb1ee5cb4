# yaml-language-server: $schema=../schema.json
# The second top.
format: 1
suite: accuracy
tags: [per-class]
cases:
  - id: accuracy/per-class/recall-not-precision
    why: A class is judged by the samples that it labels, not those that predict it.
    clauses: [ACC-PER-CLASS]
    scores: [[2, 1], [2, 1], [2, 1], [1, 2]]
    labels: [0, 1, 1, 1]
    per_class: true
    expect: {accuracy: 2/4, per_class: [1, 1/3]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/own-denominator
    why: Each class divides by its own samples, and not by the batch or by all hits.
    clauses: [ACC-PER-CLASS]
    scores: {shape: [6, 3], cycle: [3, 2, 1], set: {3 1: 9, 5 2: 9}}
    labels: [0, 1, 1, 1, 2, 2]
    per_class: true
    expect: {accuracy: 3/6, per_class: [1, 1/3, 1/2]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/first-top-is-not-their-mean
    why: Asking for the second top leaves the first a mean over samples.
    clauses: [ACC-PER-CLASS, ACC-RATIO]
    scores: {shape: [5, 2], cycle: [2, 1]}
    labels: [0, 0, 0, 0, 1]
    per_class: true
    expect: {accuracy: 4/5, per_class: [1, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/empty-class-in-the-middle
    why: A class with no samples gives 0, not NaN or 1, and keeps its place.
    clauses: [ACC-PER-CLASS]
    scores: [[3, 2, 1], [1, 2, 3]]
    labels: [0, 2]
    per_class: true
    expect: {accuracy: 1, per_class: [1, 0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/empty-last-classes
    why: The top has C elements even when the highest label is lower.
    clauses: [ACC-PER-CLASS]
    scores: [[4, 3, 2, 1], [3, 4, 2, 1]]
    labels: [0, 1]
    per_class: true
    expect: {accuracy: 1, per_class: [1, 1, 0, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/empty-first-class
    why: Classes are placed by index, and not from the lowest label seen.
    clauses: [ACC-PER-CLASS]
    scores: [[1, 3, 2], [1, 2, 3], [1, 3, 2]]
    labels: [1, 2, 2]
    per_class: true
    expect: {accuracy: 2/3, per_class: [0, 1, 1/2]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/empty-but-predicted
    why: A class that is predicted and never true is still 0.
    clauses: [ACC-PER-CLASS]
    scores: [[1, 9, 2], [3, 2, 1]]
    labels: [0, 0]
    per_class: true
    expect: {accuracy: 1/2, per_class: [1/2, 0, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/order-of-appearance
    why: The top is in class order, whatever order the labels come in.
    clauses: [ACC-PER-CLASS]
    scores: [[1, 2, 3], [1, 2, 3], [3, 2, 1], [1, 2, 3]]
    labels: [2, 1, 0, 0]
    per_class: true
    expect: {accuracy: 2/4, per_class: [1/2, 0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/repeated-label
    why: Indexed addition in NumPy counts a repeated label only once.
    clauses: [ACC-PER-CLASS]
    scores: {shape: [5, 2], cycle: [1, 2], set: {4 0: 9}}
    labels: {shape: [5], fill: 1}
    per_class: true
    expect: {accuracy: 4/5, per_class: [0, 4/5]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/one-sample-each
    why: A class with one sample, a hit, gives exactly 1, with no smoothing.
    clauses: [ACC-PER-CLASS]
    scores: {shape: [3, 3], fill: 0, diagonal: 1}
    labels: {shape: [3], ramp: [0, 1]}
    per_class: true
    expect: {accuracy: 1, per_class: [1, 1, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/one-class
    why: With one class the top still has one axis.
    clauses: [ACC-PER-CLASS]
    scores: [[5], [-5]]
    labels: [0, 0]
    per_class: true
    expect: {accuracy: 1, per_class: [1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/follows-top-k
    why: The second top uses top_k, and credits the true class and not the winner.
    clauses: [ACC-PER-CLASS, ACC-TOPK]
    scores: [[3, 2, 1], [3, 2, 1], [1, 2, 3]]
    labels: [1, 2, 2]
    top_k: 2
    per_class: true
    expect: {accuracy: 2/3, per_class: [0, 1, 1/2]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/top-c
    why: When every class is in the top k, an empty class is still 0.
    clauses: [ACC-PER-CLASS, ACC-TOPK]
    scores: [[3, 2, 1], [3, 2, 1]]
    labels: [2, 0]
    top_k: 3
    per_class: true
    expect: {accuracy: 1, per_class: [1, 0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/top-0
    why: With a top_k of 0 the second top is all zeros, and still has C of them.
    clauses: [ACC-PER-CLASS, ACC-TOPK]
    scores: [[3, 2, 1], [1, 2, 3]]
    labels: [0, 2]
    top_k: 0
    per_class: true
    expect: {accuracy: 0, per_class: [0, 0, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/follows-tie-rule
    why: The second top settles ties as the first does.
    clauses: [ACC-PER-CLASS, ACC-TIES]
    scores: {shape: [2, 2], fill: 1}
    labels: [0, 1]
    per_class: true
    expect:
      caffe-1.0: {accuracy: 1/2, per_class: [0, 1]}
      caffe-master: {accuracy: 0, per_class: [0, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/ignored-class-is-zero
    why: The ignored class keeps its place and gives 0, though its samples are predicted.
    clauses: [ACC-PER-CLASS, ACC-IGNORE]
    scores: {shape: [3, 3], fill: 0, diagonal: 1}
    labels: {shape: [3], ramp: [0, 1]}
    ignore_label: 1
    per_class: true
    expect: {accuracy: 1, per_class: [1, 0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/ignored-255-joins-no-class
    why: An ignored 255 is not clamped or replaced into some class's count.
    clauses: [ACC-PER-CLASS, ACC-IGNORE]
    scores: [[2, 1], [1, 2], [2, 1], [1, 2]]
    labels: [0, 1, 255, 255]
    ignore_label: 255
    per_class: true
    expect: {accuracy: 1, per_class: [1, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/ignored-minus-one-joins-no-class
    why: An ignored -1 does not wrap round into the last class's count.
    clauses: [ACC-PER-CLASS, ACC-IGNORE]
    scores: [[1, 2], [2, 1], [2, 1]]
    labels: [1, -1, 0]
    ignore_label: -1
    per_class: true
    expect: {accuracy: 1, per_class: [1, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/pooled-over-images
    why: A class's pixels are pooled over the batch, and not averaged by image.
    clauses: [ACC-PER-CLASS, ACC-LAYOUT]
    scores: {shape: [2, 2, 1, 3], values: [1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1]}
    labels: [[0, 1, 1], [0, 0, 0]]
    per_class: true
    expect: {accuracy: 4/6, per_class: [2/4, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/length-on-last-axis
    why: The top is as long as the class axis, wherever that is.
    clauses: [ACC-PER-CLASS, ACC-AXIS]
    scores: {shape: [2, 3, 4], uniform: [-1, 1], seed: 60}
    labels: [0, 3, 0, 1, 3, 3]
    axis: -1
    per_class: true
    expect: {accuracy: 4/6, per_class: [1, 1, 0, 1/3]}
    recorded: [caffe-1.0]

  - id: accuracy/per-class/length-on-axis-0
    why: With classes on axis 0, the top is not as long as axis 1.
    clauses: [ACC-PER-CLASS, ACC-AXIS]
    scores: {shape: [3, 8], uniform: [-1, 1], seed: 61}
    labels: [1, 1, 1, 2, 2, 2, 1, 0]
    axis: 0
    per_class: true
    expect: {accuracy: 6/8, per_class: [0, 3/4, 1]}
    recorded: [caffe-1.0]
