# yaml-language-server: $schema=../schema.json
# Counts that outgrow a narrow type. The cases at float32's limit of 2^24 are slow.
format: 1
suite: accuracy
tags: [counters]
cases:
  - id: accuracy/counters/256-rivals
    why: A count of exactly 256 rivals wraps to 0 in a byte.
    clauses: [ACC-TOPK]
    scores: {shape: [1, 257], ramp: [0, -1]}
    labels: [256]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/counters/200-rivals
    why: A count of 200 rivals is negative in a signed byte, and so below top_k.
    clauses: [ACC-TOPK]
    scores: {shape: [1, 201], ramp: [0, 1]}
    labels: [0]
    top_k: 5
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/counters/65536-rivals
    why: A count of exactly 65,536 rivals wraps to 0 in 16 bits.
    clauses: [ACC-TOPK]
    scores: {shape: [1, 65537], ramp: [0, -1]}
    labels: [65536]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/counters/300-hits
    why: "300 hits wrap in a byte, and stop at 256 in bfloat16."
    clauses: [ACC-FLOAT, ACC-PER-CLASS]
    scores: {shape: [301, 2], cycle: [0, 1]}
    labels: {shape: [301], fill: 1, set: {0: 0}}
    per_class: true
    expect: {accuracy: 300/301, per_class: [0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/counters/300-of-400-in-a-class
    why: A class's hits and samples wrap differently in a byte, which changes their ratio.
    clauses: [ACC-FLOAT, ACC-PER-CLASS]
    scores: {shape: [400, 2], cycle: [0, 1, 0, 1, 0, 1, 1, 0]}
    labels: {shape: [400], fill: 1}
    per_class: true
    expect: {accuracy: 3/4, per_class: [0, 3/4]}
    recorded: [caffe-1.0]

  - id: accuracy/counters/2500-hits
    why: Hits counted in half precision stop at 2,048.
    clauses: [ACC-FLOAT, ACC-PER-CLASS]
    scores: {shape: [2501, 2], cycle: [0, 1]}
    labels: {shape: [2501], fill: 1, set: {0: 0}}
    per_class: true
    expect: {accuracy: 2500/2501, per_class: [0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/counters/70000-hits
    why: "70,000 hits wrap in 16 bits, and overflow half precision."
    clauses: [ACC-FLOAT, ACC-PER-CLASS]
    scores: {shape: [70001, 2], cycle: [0, 1]}
    labels: {shape: [70001], fill: 1, set: {0: 0}}
    per_class: true
    expect: {accuracy: 70000/70001, per_class: [0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/counters/large-class-with-misses
    why: A class's hits and samples must both pass 16 bits for its share to come out right.
    clauses: [ACC-FLOAT, ACC-PER-CLASS]
    scores: {shape: [1, 2, 300, 300], cycle: [1, 0, 0, 0.5, 0.5, 0.5], each: 30000}
    labels: {shape: [1, 300, 300], fill: 1}
    per_class: true
    expect: {accuracy: 60000/90000, per_class: [0, 60000/90000]}
    recorded: [caffe-1.0]

  - id: accuracy/counters/one-hit-in-many
    why: One hit in 30,000 is lost when the share is rounded to four places.
    clauses: [ACC-FLOAT, ACC-RATIO]
    scores: {shape: [30000, 2], cycle: [0, 1]}
    labels: {shape: [30000], fill: 0, set: {12345: 1}}
    expect: {accuracy: 1/30000}
    recorded: [caffe-1.0]

  - id: accuracy/counters/no-running-mean
    why: Adding 1/N for each hit in float32 drifts, where dividing once does not.
    clauses: [ACC-FLOAT, ACC-RATIO]
    scores: {shape: [1, 2, 100, 500], cycle: [0, 1], each: 50000}
    labels: {shape: [1, 100, 500], fill: 1}
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/counters/at-the-limit
    why: A float32 counter is still exact at 2^24 hits.
    clauses: [ACC-FLOAT]
    tags: [slow]
    scores: {shape: [1, 1, 4096, 4096], fill: 0}
    labels: {shape: [1, 4096, 4096], fill: 0}
    expect: {accuracy: 1, hits: 16777216, count: 16777216}
    recorded: [caffe-1.0]

  - id: accuracy/counters/past-the-limit
    why: A perfect model on ten Cityscapes-sized images scores 0.8, as hits stop at 2^24.
    clauses: [ACC-FLOAT]
    tags: [slow]
    scores: {shape: [10, 2, 1024, 2048], cycle: [1, 0], each: 2097152}
    labels: {shape: [10, 1024, 2048], fill: 0}
    expect: {accuracy: 0.8, hits: 20971520, count: 20971520}
    recorded: [caffe-1.0]

  - id: accuracy/counters/per-class-past-the-limit
    why: A class's samples stop at 2^24 as well, so 16 hits in 20 give it a share of 1.
    clauses: [ACC-FLOAT, ACC-PER-CLASS]
    tags: [slow]
    scores:
      shape: [1, 2, 20, 1048576]
      cycle: [2, 2, 2, 2, 0, 1, 1, 1, 1, 1]
      each: 4194304
    labels: {shape: [1, 20, 1048576], fill: 0}
    per_class: true
    expect: {accuracy: 0.8, per_class: [1, 0], hits: 16777216, count: 20971520}
    recorded: [caffe-1.0]
