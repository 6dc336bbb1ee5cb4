format: 1
suite: accuracy
tags: [stored]
cases:
  - id: accuracy/stored/tie
    why: Two classes tie for first place, and the label is the later class.
    clauses: [ACC-TIES]
    scores: [[0.5, 0.5]]
    labels: [1]
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/stored/ignored
    why: An ignored sample leaves both counts.
    clauses: [ACC-IGNORE]
    scores: [[2, 1], [2, 1], [2, 1], [1, 2]]
    labels: [0, 1, 255, 1]
    top_k: 1
    axis: -1
    ignore_label: 255
    expect: {accuracy: 2/3}
