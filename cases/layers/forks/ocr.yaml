# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, ocr]
cases:
  - id: layers/ocr/transpose-cycle
    why: As in CTPN, axis i of the top is axis `dim[i]` of the bottom.
    clauses: [LAY-OCR-SEQUENCES]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 1, 3] }
      layer { name: "transpose" type: "Transpose" bottom: "x" top: "y" transpose_param {
              dim: [2, 0, 1] } }
    inputs: {x: [[[0, 1, 2]], [[3, 4, 5]]]}
    expect:
      blobs: {y: [[[0], [3]], [[1], [4]], [[2], [5]]]}

  - id: layers/ocr/transpose-not-inverse
    why: As in CTPN, the order is not read backwards, which equal sizes would hide from
      the shapes.
    clauses: [LAY-OCR-SEQUENCES]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 2, 2] }
      layer { name: "transpose" type: "Transpose" bottom: "x" top: "y" transpose_param {
              dim: [1, 2, 0] } }
    inputs: {x: [[[0, 1], [2, 3]], [[4, 5], [6, 7]]]}
    expect:
      blobs: {y: [[[0, 4], [1, 5]], [[2, 6], [3, 7]]]}

  - id: layers/ocr/reverse-axis
    why: As in CTPN, only the named axis is mirrored.
    clauses: [LAY-OCR-SEQUENCES]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 3] }
      layer { name: "reverse" type: "Reverse" bottom: "x" top: "y" reverse_param { axis: 1 } }
    inputs: {x: [[0, 1, 2], [3, 4, 5]]}
    expect:
      blobs: {y: [[2, 1, 0], [5, 4, 3]]}

  - id: layers/ocr/lstm-two-streams
    why: As in CTPN, each stream has its own state, as on the GPU. The fork's CPU code
      gives the second the first one's output.
    clauses: [LAY-OCR-SEQUENCES]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [3, 2, 1] }
      layer { name: "lstm" type: "Lstm" bottom: "x" top: "y" lstm_param { num_output: 1 } }
    weights: {lstm: [[[0.5], [-1], [2], [1]], [[1], [0.5], [-0.5], [2]], [0, 1, 0.25,
          0]]}
    inputs: {x: [[[1], [-1]], [[-0.5], [0.25]], [[2], [0.5]]]}
    expect:
      blobs:
        y:
          shape: [3, 2, 1]
          values: [0.3993806, -0.041432843, 0.14101928, -0.07336758, 0.7054055, 0.09238623]

  - id: layers/ocr/decoder-plain
    why: Repeats merge, but a blank between them keeps both. The blank is class 0.
    clauses: [LAY-OCR-DECODER]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [5, 1, 3] }
      layer { name: "ctcgreedydecoder" type: "CTCGreedyDecoder" bottom: "x" top: "y" }
    inputs: {x: [[[0, 1, 0]], [[0, 1, 0]], [[1, 0, 0]], [[0, 1, 0]], [[0, 0, 1]]]}
    expect:
      blobs: {y: [[[[1]], [[1]], [[2]], [[-1]], [[-1]]]]}

  - id: layers/ocr/decoder-last-blank
    why: Any negative `blank_index` means the last class.
    clauses: [LAY-OCR-DECODER]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [3, 2, 3] }
      layer { name: "ctcgreedydecoder" type: "CTCGreedyDecoder" bottom: "x" top: "y"
              ctc_decoder_param { blank_index: -5 } }
    inputs:
      x:
        shape: [3, 2, 3]
        values: [1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1]
    expect:
      blobs: {y: [[[[0]], [[1]], [[-1]]], [[[-1]], [[-1]], [[-1]]]]}

  - id: layers/ocr/decoder-no-merging
    why: Without merging, only blanks are dropped.
    clauses: [LAY-OCR-DECODER]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [4, 1, 3] }
      layer { name: "ctcgreedydecoder" type: "CTCGreedyDecoder" bottom: "x" top: "y"
              ctc_decoder_param { ctc_merge_repeated: false } }
    inputs: {x: [[[0, 1, 0]], [[0, 1, 0]], [[1, 0, 0]], [[0, 0, 1]]]}
    expect:
      blobs: {y: [[[[1]], [[1]], [[2]], [[-1]]]]}

  - id: layers/ocr/decoder-tie
    why: The lowest class wins a tie.
    clauses: [LAY-OCR-DECODER]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [2, 1, 3] }
      layer { name: "ctcgreedydecoder" type: "CTCGreedyDecoder" bottom: "x" top: "y" }
    inputs: {x: [[[0, 1, 1]], [[1, 1, 1]]]}
    expect:
      blobs: {y: [[[[1]], [[-1]]]]}

  - id: layers/ocr/decoder-labels
    why: With labels, the top holds two accuracies. One line is right, and the other has
      one edit in two.
    clauses: [LAY-OCR-DECODER]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [3, 2, 3] }
      input: "labels" input_shape { dim: [2, 3] }
      layer { name: "ctcgreedydecoder" type: "CTCGreedyDecoder" bottom: "x" bottom: "labels"
              top: "y" }
    inputs:
      x:
        shape: [3, 2, 3]
        values: [0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0]
      labels: [[1, 2, 0], [2, 1, -1]]
    expect:
      blobs: {y: [[[[0.75]], [[0.5]]]]}

  - id: layers/ocr/decoder-recorded
    why: A generated net with CTCGreedyDecoder, as caffe_ocr's own code computed it.
    clauses: [LAY-OCR-DECODER]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [12, 1, 5] }
              } }
      layer { name: "l0" type: "CTCGreedyDecoder" bottom: "data" top: "b0" }
    inputs:
      data:
        shape: [12, 1, 5]
        values: [0.19021395, 0.8530524, 0.7359367, 0.86663204, -1.7064513, 0.23949282,
          -0.7140291, -0.35849023, -0.39206675, -0.0241183, -0.70424336, -0.63828176,
          0.022704933, -0.5716387, 0.9495789, 0.5060187, 0.61319596, -2.1354604, 0.5005857,
          -0.9147068, 0.16759786, 0.13446827, -0.71598804, -1.6138506, -1.2590668, 0.0693309,
          0.2021325, -0.67793953, -1.5567759, -1.1006966, 0.11231151, 0.1088023, -0.6901939,
          -1.3334533, -1.236776, 0.12705183, 0.081181124, -0.8483564, -1.4515547, -1.3300377,
          0.07745683, -0.037685066, -0.7728533, -1.3174949, -1.312788, 0.05617402, 0.020968249,
          -0.65100825, -1.3826507, -1.2742522, -1.2854464, -2.4152348, 0.47368708, -2.1291604,
          1.0375772, -0.68869734, 0.79792666, 0.41649625, 1.620495, -0.37619403]
    expect:
      blobs:
        b0: {shape: [1, 12, 1, 1], values: [3, 4, 1, 1, 4, 3, -1, -1, -1, -1, -1, -1]}
    recorded: [caffe-1.0+ocr]

  - id: layers/ocr/dense-block
    why: 'The statistics are divided by the last blob, and the filter is mirrored: its
      left tap reads the right neighbour.'
    clauses: [LAY-OCR-DENSE-BLOCK]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 1, 3] }
      layer { name: "denseblock" type: "DenseBlock" bottom: "x" top: "y" denseblock_param {
              numTransition: 1 growthRate: 1 } }
    weights:
      denseblock:
        - [[[[0, 0, 0], [1, 10, 100], [0, 0, 0]]]]
        - [[[[3]]]]
        - [[[[1]]]]
        - [[[[2]]]]
        - [[[[8]]]]
        - [2]
    inputs: {x: [[[[3, 1, -5]]]]}
    expect:
      blobs: {y: [[[[3, 1, -5]], [[40.99996, 409.99963, 100]]]]}

  - id: layers/ocr/dense-block-bottleneck
    why: The 1 x 1 convolution comes first, though its blobs come later.
    clauses: [LAY-OCR-DENSE-BLOCK]
    dialects: [caffe-1.0+ocr]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 1, 1] }
      layer { name: "denseblock" type: "DenseBlock" bottom: "x" top: "y" denseblock_param {
              numTransition: 1 growthRate: 1 use_BC: true } }
    weights:
      denseblock:
        - shape: [1, 4, 3, 3]
          values: [0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 3,
            0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0]
        - [[[[2]]]]
        - [[[[0]]]]
        - [[[[0]]]]
        - [[[[1]]]]
        - [[[[1]]], [[[-1]]], [[[2]]], [[[0]]]]
        - [[[[1]], [[1]], [[1]], [[1]]]]
        - [[[[1]], [[0]], [[0]], [[0]]]]
        - [[[[0]], [[0]], [[0]], [[0]]]]
        - [[[[1]], [[1]], [[1]], [[1]]]]
        - [1]
    inputs: {x: [[[[1]]]]}
    expect:
      blobs: {y: [[[[1]], [[14.99986]]]]}
