# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, ocr]
cases:
  - id: nets/ocr/reverse-keeps-shape
    why: As in CTPN, Reverse keeps the shape.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 3] }
      layer { name: "reverse" type: "Reverse" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [2, 3]}]
        - [reverse, Reverse, [x], {y: [2, 3]}]

  - id: nets/ocr/decoder
    why: The decoder puts the streams before the steps.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [12, 1, 5] }
              } }
      layer { name: "l0" type: "CTCGreedyDecoder" bottom: "data" top: "b0" }
    expect:
      layers:
        - [in_data, Input, [], {data: [12, 1, 5]}]
        - [l0, CTCGreedyDecoder, [data], {b0: [1, 12, 1, 1]}]
    recorded: [caffe-1.0+ocr]

  - id: nets/ocr/transpose
    why: As in CTPN, the sizes follow `dim`.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 3, 4] }
      layer { name: "transpose" type: "Transpose" bottom: "x" top: "y" transpose_param {
              dim: [2, 0, 1] } }
    expect:
      layers:
        - [input, Input, [], {x: [2, 3, 4]}]
        - [transpose, Transpose, [x], {y: [4, 2, 3]}]

  - id: nets/ocr/transpose-too-few
    why: Transpose needs one `dim` for each axis.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 3, 4] }
      layer { name: "transpose" type: "Transpose" bottom: "x" top: "y" transpose_param {
              dim: [1, 0] } }
    expect: {rejected: two entries for three axes}

  - id: nets/ocr/reverse-negative-axis
    why: As in CTPN, Reverse does not count axes from the end.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 3] }
      layer { name: "reverse" type: "Reverse" bottom: "x" top: "y" reverse_param { axis: -1 } }
    expect: {rejected: the axis is negative}

  - id: nets/ocr/lstm-four-axes
    why: Unlike CTPN's, this Lstm takes its features from the third axis alone.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [5, 3, 3, 2] }
      layer { name: "lstm" type: "Lstm" bottom: "x" top: "y" lstm_param { num_output: 2 } }
    expect:
      layers:
        - [input, Input, [], {x: [5, 3, 3, 2]}]
        - [lstm, Lstm, [x], {y: [5, 3, 2]}, [[8, 3], [8, 2], [8]]]

  - id: nets/ocr/lstm-two-axes
    why: Unlike CTPN's, this Lstm needs a third axis.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [5, 3] }
      layer { name: "lstm" type: "Lstm" bottom: "x" top: "y" lstm_param { num_output: 2 } }
    expect: {rejected: there is no axis 2}

  - id: nets/ocr/decoder-labels
    why: With labels, the one top holds two accuracies.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [5, 3, 4] }
      input: "labels" input_shape { dim: [3, 2] }
      layer { name: "ctcgreedydecoder" type: "CTCGreedyDecoder" bottom: "x" bottom: "labels"
              top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [5, 3, 4], labels: [3, 2]}]
        - [ctcgreedydecoder, CTCGreedyDecoder, [x, labels], {y: [1, 2, 1, 1]}]

  - id: nets/ocr/decoder-two-axes
    why: The decoder needs an axis of classes.
    clauses: [NET-OCR]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [13, 4] } } }
      layer { name: "l0" type: "CTCGreedyDecoder" bottom: "data" top: "b0" }
    expect:
      rejected: 'Check failed: axis_index < num_axes() (2 vs. 2) axis 2 out of range for
        2-D Blob with shape 13 4 (52)'
    recorded: [caffe-1.0+ocr]

  - id: nets/ocr/dense-block
    why: Each transition reads the channels that the earlier ones added.
    clauses: [NET-OCR-DENSE-BLOCK]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [1, 2, 4, 5] }
      layer { name: "denseblock" type: "DenseBlock" bottom: "x" top: "y" denseblock_param {
              numTransition: 2 growthRate: 3 } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [denseblock, DenseBlock, [x], {y: [1, 8, 4, 5]}, [[3, 2, 3, 3], [3, 5, 3, 3],
            [1, 2, 1, 1], [1, 5, 1, 1], [1, 2, 1, 1], [1, 5, 1, 1], [1, 2, 1, 1], [1,
              5, 1, 1], [1, 2, 1, 1], [1, 5, 1, 1], [1]]]

  - id: nets/ocr/dense-block-bottleneck
    why: '`use_BC` puts a 1 x 1 convolution before each transition.'
    clauses: [NET-OCR-DENSE-BLOCK]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [1, 2, 4, 5] }
      layer { name: "denseblock" type: "DenseBlock" bottom: "x" top: "y" denseblock_param {
              numTransition: 1 growthRate: 3 use_BC: true } }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 4, 5]}]
        - [denseblock, DenseBlock, [x], {y: [1, 5, 4, 5]}, [[3, 12, 3, 3], [1, 2, 1, 1],
            [1, 2, 1, 1], [1, 2, 1, 1], [1, 2, 1, 1], [12, 2, 1, 1], [1, 12, 1, 1], [
              1, 12, 1, 1], [1, 12, 1, 1], [1, 12, 1, 1], [1]]]
