# yaml-language-server: $schema=../schema.json
# How many rivals a hit may have, with no tie.
format: 1
suite: accuracy
tags: [top-k]
cases:
  - id: accuracy/top-k/default-is-one
    why: With top_k left out, second place misses even among many classes.
    clauses: [ACC-TOPK]
    scores: [[1, 2, 3, 4, 5, 6, 8, 7]]
    labels: [7]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/at-the-cut-off
    why: Third place is inside the top three.
    clauses: [ACC-TOPK]
    scores: [[0.1, 0.5, 0.3, 0.9, 0.7]]
    labels: [1]
    top_k: 3
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/just-past-the-cut-off
    why: Fourth place is outside the top three.
    clauses: [ACC-TOPK]
    scores: [[0.1, 0.5, 0.3, 0.9, 0.7]]
    labels: [2]
    top_k: 3
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/first-place-counts-once
    why: The winner is one hit in the top three, not three, and not a miss for being early.
    clauses: [ACC-TOPK]
    scores: [[0.1, 0.5, 0.3, 0.9, 0.7]]
    labels: [3]
    top_k: 3
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/every-rank
    why: Each rank appears once, and a hit is not weighted by its rank.
    clauses: [ACC-TOPK, ACC-RATIO]
    scores: {shape: [5, 5], cycle: [0.1, 0.5, 0.3, 0.9, 0.7]}
    labels: {shape: [5], ramp: [0, 1]}
    top_k: 2
    expect: {accuracy: 2/5}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/equals-class-count
    why: A top_k equal to the class count is allowed, and last place hits.
    clauses: [ACC-TOPK, ACC-TOPK-RANGE]
    scores: [[3, 1, 2], [1, 2, 3]]
    labels: [1, 0]
    top_k: 3
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/one-below-class-count
    why: With top_k one below the class count only last place misses.
    clauses: [ACC-TOPK]
    scores: [[4, 1, 2, 3], [4, 1, 2, 3], [4, 1, 2, 3]]
    labels: [1, 2, 0]
    top_k: 3
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/zero
    why: A top_k of 0 is accepted and hits nothing; it is not taken for 1 or for all.
    clauses: [ACC-TOPK]
    scores: [[1, 2], [2, 1]]
    labels: [1, 0]
    top_k: 0
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/rising-scores
    why: Each class displaces the last, so a running list must keep evicting its worst entry.
    clauses: [ACC-TOPK]
    scores: {shape: [3, 8], ramp: [0, 1]}
    labels: [5, 4, 6]
    top_k: 3
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/falling-scores
    why: No class displaces the first few, so a running list must start from them.
    clauses: [ACC-TOPK]
    scores: {shape: [3, 8], ramp: [0, -1]}
    labels: [2, 3, 0]
    top_k: 3
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/runner-up-before-winner
    why: A new best must push the old best into second place, not discard it.
    clauses: [ACC-TOPK]
    scores: [[1, 8, 2, 9, 3]]
    labels: [1]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/runner-up-after-winner
    why: Second place is updated even when the best is not.
    clauses: [ACC-TOPK]
    scores: [[9, 2, 1, 8, 3]]
    labels: [3]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/negative-runner-up
    why: Striking out the winner by writing 0 over it would make it win again.
    clauses: [ACC-TOPK, ACC-ORDER]
    scores: [[-1, -2, -3]]
    labels: [1]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/above-batch-size
    why: top_k is bounded by the classes, not by the number of samples.
    clauses: [ACC-TOPK, ACC-TOPK-RANGE]
    scores: [[6, 5, 4, 3, 2, 1], [6, 5, 4, 3, 2, 1]]
    labels: [4, 3]
    top_k: 5
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/more-than-five
    why: A top_k of 20 overflows a list sized for the usual five.
    clauses: [ACC-TOPK]
    scores: {shape: [3, 30], ramp: [0, -1]}
    labels: [19, 20, 18]
    top_k: 20
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/more-than-a-byte
    why: A top_k of 300 does not fit eight bits.
    clauses: [ACC-TOPK]
    scores: {shape: [3, 400], ramp: [0, -1]}
    labels: [299, 300, 100]
    top_k: 300
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/per-pixel
    why: top_k applies at each position of an image, not only to flat rows.
    clauses: [ACC-TOPK, ACC-LAYOUT]
    scores: {shape: [1, 3, 1, 3], values: [1, 2, 3, 2, 3, 1, 3, 1, 2]}
    labels: [1, 0, 1]
    top_k: 2
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/top-k/rival-past-1024
    why: The only rival lies beyond the 1,024 classes that one block of threads would cover.
    clauses: [ACC-TOPK]
    scores: {shape: [2, 1500], fill: 0, set: {0 3: 1, 0 1400: 2, 1 1400: 1}}
    labels: [3, 1400]
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]
