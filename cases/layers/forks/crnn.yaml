# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, crnn]
cases:
  - id: layers/crnn/markers
    why: Every stream starts at the first step, and continues at the others.
    clauses: [LAY-CRNN]
    dialects: [caffe-1.0+crnn]
    prototxt: |
      layer { name: "continuationindicator" type: "ContinuationIndicator" top: "y"
              continuation_indicator_param { time_step: 3 batch_size: 2 } }
    expect:
      blobs: {y: [[0, 0], [1, 1], [1, 1]]}

  - id: layers/crnn/indicator-recorded
    why: A generated net with ContinuationIndicator, as the code of crnn.caffe computed
      it.
    clauses: [LAY-CRNN]
    dialects: [caffe-1.0+crnn]
    prototxt: |
      input: "data" input_shape { dim: 6 dim: 1 dim: 4 }
      layer { name: "l0" type: "ContinuationIndicator" top: "b0" continuation_indicator_param {
              time_step: 6 batch_size: 1 } }
      layer { name: "l1" type: "ReLU" bottom: "data" top: "b1" }
    inputs:
      data:
        shape: [6, 1, 4]
        values: [-0.83520365, -0.2318563, 1.3175806, 0.5157396, -0.2834985, -1.362411,
          1.0418729, -1.4284807, -0.047804557, -1.800348, -0.8301733, 1.4559909, 1.1061801,
          -0.2051463, -1.1846896, -0.24612089, -1.0352609, -0.71793735, -0.43265936, 0.19258547,
          -0.15881367, 0.4272299, 0.47615102, 0.33633536]
    expect:
      blobs:
        b0: [[0], [1], [1], [1], [1], [1]]
        b1:
          shape: [6, 1, 4]
          values: [0, 0, 1.3175806, 0.5157396, 0, 0, 1.0418729, 0, 0, 0, 0, 1.4559909,
            1.1061801, 0, 0, 0, 0, 0, 0, 0.19258547, 0, 0.4272299, 0.47615102, 0.33633536]
    recorded: [caffe-1.0+crnn]
