format: 1
suite: accuracy
tags: [ties]
cases:
  - id: accuracy/ties/label-is-higher-index
    why: Two classes tie for first place, and the label is the later one.
    clauses: [ACC-TIES]
    scores: [[0.5, 0.5]]
    labels: [1]
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
