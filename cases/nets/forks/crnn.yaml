# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, crnn]
cases:
  - id: nets/crnn/indicator
    why: The top is `time_step` x `batch_size`.
    clauses: [NET-CRNN]
    dialects: [caffe-1.0+crnn]
    prototxt: |
      input: "data" input_shape { dim: 6 dim: 1 dim: 4 }
      layer { name: "l0" type: "ContinuationIndicator" top: "b0" continuation_indicator_param {
              time_step: 6 batch_size: 1 } }
      layer { name: "l1" type: "ReLU" bottom: "data" top: "b1" }
    expect:
      layers:
        - [input, Input, [], {data: [6, 1, 4]}]
        - [l0, ContinuationIndicator, [], {b0: [6, 1]}]
        - [l1, ReLU, [data], {b1: [6, 1, 4]}]
    recorded: [caffe-1.0+crnn]

  - id: nets/crnn/with-a-bottom
    why: The layer takes no bottom.
    clauses: [NET-CRNN]
    dialects: [caffe-1.0+crnn]
    prototxt: |
      input: "data" input_shape { dim: 4 dim: 1 dim: 3 }
      layer { name: "l0" type: "ContinuationIndicator" bottom: "data" top: "b0"
              continuation_indicator_param { time_step: 4 batch_size: 1 } }
    expect:
      rejected: 'Check failed: ExactNumBottomBlobs() == bottom.size() (0 vs. 1) ContinuationIndicator
        Layer takes 0 bottom blob(s) as input.'
    recorded: [caffe-1.0+crnn]

  - id: nets/crnn/no-batch
    why: '`batch_size` must be above 0.'
    clauses: [NET-CRNN]
    dialects: [caffe-1.0+crnn]
    prototxt: |
      input: "data" input_shape { dim: 3 dim: 1 dim: 3 }
      layer { name: "l0" type: "ContinuationIndicator" top: "b0" continuation_indicator_param {
              time_step: 5 } }
    expect:
      rejected: 'Check failed: mini_batch_ > 0 (0 vs. 0) The batch size should be greater
        than 0.'
    recorded: [caffe-1.0+crnn]
