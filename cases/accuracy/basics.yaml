# yaml-language-server: $schema=../schema.json
# The ratio of hits to samples, with no tie and nothing ignored.
format: 1
suite: accuracy
tags: [basics]
cases:
  - id: accuracy/basics/one-hit
    why: The smallest hit, whose share is 1 and not 100 per cent.
    clauses: [ACC-RATIO, ACC-TOPK]
    scores: [[0.1, 0.9]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/basics/one-miss
    why: The smallest miss, which picking the lowest score would call a hit.
    clauses: [ACC-RATIO, ACC-TOPK]
    scores: [[0.1, 0.9]]
    labels: [0]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/basics/two-of-three
    why: The answer is a fraction, not a count, an error rate or an integer quotient.
    clauses: [ACC-RATIO]
    scores: [[3, 1, 2], [1, 3, 2], [1, 2, 3]]
    labels: [0, 1, 0]
    expect: {accuracy: 2/3, hits: 2, count: 3}
    recorded: [caffe-1.0]

  - id: accuracy/basics/unbalanced-classes
    why: Samples weigh the same, so the answer is not the mean over classes.
    clauses: [ACC-RATIO]
    scores: [[2, 1], [2, 1], [2, 1], [2, 1]]
    labels: [0, 0, 0, 1]
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/basics/only-first-sample-hits
    why: A loop that starts at the second sample loses the only hit.
    clauses: [ACC-RATIO]
    scores: [[2, 1], [2, 1], [2, 1]]
    labels: [0, 1, 1]
    expect: {accuracy: 1/3}
    recorded: [caffe-1.0]

  - id: accuracy/basics/only-last-sample-hits
    why: A loop that stops one sample early loses the only hit.
    clauses: [ACC-RATIO]
    scores: [[2, 1], [2, 1], [2, 1]]
    labels: [1, 1, 0]
    expect: {accuracy: 1/3}
    recorded: [caffe-1.0]

  - id: accuracy/basics/first-class-is-the-rival
    why: A scan that starts at class 1 never sees the winner.
    clauses: [ACC-TOPK]
    scores: [[3, 2, 1]]
    labels: [1]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/basics/last-class-is-the-rival
    why: A scan that stops one class early never sees the winner.
    clauses: [ACC-TOPK]
    scores: [[1, 2, 3]]
    labels: [1]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/basics/one-class
    why: With one class there is no rival; the score is not a probability to threshold.
    clauses: [ACC-TOPK, ACC-AXIS]
    scores: [[0.9], [0.1], [-4]]
    labels: [0, 0, 0]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/basics/two-classes-below-a-half
    why: Two scores are compared with each other, and not the second with 0.5.
    clauses: [ACC-ORDER]
    scores: [[0.1, 0.2], [0.9, 0.8]]
    labels: [1, 0]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/basics/no-label-is-zero
    why: Labels that happen to start at 1 are not shifted down.
    clauses: [ACC-LABEL]
    scores: [[0, 2, 1], [0, 1, 2], [0, 1, 2]]
    labels: [1, 2, 1]
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/basics/repeating-decimal
    why: A share of 1/7 is not rounded for display or held in half precision.
    clauses: [ACC-RATIO]
    scores: {shape: [7, 7], fill: 0, diagonal: 1}
    labels: {shape: [7], fill: 3}
    expect: {accuracy: 1/7}
    recorded: [caffe-1.0]

  - id: accuracy/basics/same-sample-repeated
    why: Equal samples each count; none is merged with another.
    clauses: [ACC-RATIO]
    scores: [[1, 2], [1, 2], [1, 2], [2, 1]]
    labels: [1, 1, 1, 1]
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/basics/exactly-one
    why: An epsilon added to the denominator keeps a perfect score below 1.
    clauses: [ACC-RATIO]
    scores: [[0.25, 0.5, 4]]
    labels: [2]
    tolerance: 0
    expect: {accuracy: 1}
    recorded: [caffe-1.0]
