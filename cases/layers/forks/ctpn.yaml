# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, ctpn]
cases:
  - id: layers/ctpn/transpose-cycle
    why: Axis i of the top is axis `dim[i]` of the bottom.
    clauses: [LAY-CTPN-MOVES]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "x" input_shape { dim: [2, 1, 3] }
      layer { name: "transpose" type: "Transpose" bottom: "x" top: "y" transpose_param {
              dim: [2, 0, 1] } }
    inputs: {x: [[[0, 1, 2]], [[3, 4, 5]]]}
    expect:
      blobs: {y: [[[0], [3]], [[1], [4]], [[2], [5]]]}

  - id: layers/ctpn/transpose-not-inverse
    why: The order is not read backwards, which equal sizes would hide from the shapes.
    clauses: [LAY-CTPN-MOVES]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "x" input_shape { dim: [2, 2, 2] }
      layer { name: "transpose" type: "Transpose" bottom: "x" top: "y" transpose_param {
              dim: [1, 2, 0] } }
    inputs: {x: [[[0, 1], [2, 3]], [[4, 5], [6, 7]]]}
    expect:
      blobs: {y: [[[0, 4], [1, 5]], [[2, 6], [3, 7]]]}

  - id: layers/ctpn/reverse-axis
    why: Only the named axis is mirrored.
    clauses: [LAY-CTPN-MOVES]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "x" input_shape { dim: [2, 3] }
      layer { name: "reverse" type: "Reverse" bottom: "x" top: "y" reverse_param { axis: 1 } }
    inputs: {x: [[0, 1, 2], [3, 4, 5]]}
    expect:
      blobs: {y: [[2, 1, 0], [5, 4, 3]]}

  - id: layers/ctpn/lstm-two-streams
    why: Each stream has its own state, as on the GPU. The fork's CPU code gives the second
      the first one's output.
    clauses: [LAY-CTPN-LSTM]
    dialects: [caffe-1.0+ctpn]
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

  - id: layers/ctpn/lstm-marks
    why: A mark of 0 starts the sequence afresh.
    clauses: [LAY-CTPN-LSTM]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "x" input_shape { dim: [4, 1, 1] }
      input: "marks" input_shape { dim: [4] }
      layer { name: "lstm" type: "Lstm" bottom: "x" bottom: "marks" top: "y" lstm_param {
              num_output: 1 } }
    weights: {lstm: [[[0.5], [-1], [2], [1]], [[1], [0.5], [-0.5], [2]], [0, 1, 0.25,
          0]]}
    inputs: {x: [[[1]], [[-0.5]], [[2]], [[1]]], marks: [0, 1, 0, 1]}
    expect:
      blobs: {y: [[[0.3993806]], [[0.14101928]], [[0.59883887]], [[0.71199566]]]}

  - id: layers/ctpn/transpose-recorded
    why: A generated net with Transpose, as CTPN's own code computed it.
    clauses: [LAY-CTPN-MOVES]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [4, 2] } } }
      layer { name: "l0" type: "Transpose" bottom: "data" top: "b0" transpose_param { dim: 1
              dim: 0 } }
    inputs:
      data:
        - [-0.16824296, -1.5437441]
        - [-1.058656, 1.50799]
        - [-1.6363404, 1.1174664]
        - [-0.77593416, 0.80642]
    expect:
      blobs:
        b0:
          - [-0.16824296, -1.058656, -1.6363404, -0.77593416]
          - [-1.5437441, 1.50799, 1.1174664, 0.80642]
    recorded: [caffe-1.0+ctpn]

  - id: layers/ctpn/reverse-recorded
    why: A generated net with Reverse, as CTPN's own code computed it.
    clauses: [LAY-CTPN-MOVES]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "data" input_shape { dim: 5 }
      layer { name: "l0" type: "Reverse" bottom: "data" top: "b0" reverse_param { axis: 0 } }
    inputs: {data: [0.4102718, 1.0248, -0.48226357, 0.94736016, 0.31880605]}
    expect:
      blobs: {b0: [0.31880605, 0.94736016, -0.48226357, 1.0248, 0.4102718]}
    recorded: [caffe-1.0+ctpn]

  - id: layers/ctpn/lstm-recorded
    why: A generated net with Lstm, as CTPN's own code computed it.
    clauses: [LAY-CTPN-LSTM]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [3, 1] } } }
      layer { name: "l0" type: "Lstm" bottom: "data" top: "b0" lstm_param { num_output: 2
              weight_filler { type: "gaussian" std: 0.01 } bias_filler { type: "constant" } } }
    weights:
      l0:
        - [[-0.20868632], [-1.3419327], [1.0458763], [0.27445614], [-0.53403145], [0.024782585],
          [0.99056244], [-0.0135852285]]
        - [[-0.17709184, 0.50771785], [-0.552907, 0.55815506], [0.60112214, -0.02211567],
          [0.2103786, 0.20255367], [-1.1537194, -0.50617003], [0.059254758, -0.5268266],
          [0.6338252, -0.012968263], [-0.22564444, 0.8935797]]
        - [-0.51824194, -0.47177377, -0.24964905, 0.3011129, 0.40241843, -0.3671483, -0.6273181,
          0.053114545]
    inputs: {data: [[-1.2262942], [0.71378005], [0.8336176]]}
    expect:
      blobs:
        b0:
          shape: [3, 1, 2]
          values: [-0.29050544, 0.021364996, -0.15793268, 0.024601974, -0.07416901, 0.022855468]
    recorded: [caffe-1.0+ctpn]

  - id: layers/ctpn/proposal
    why: The first anchor moves down by its height and doubles. All are clipped to a picture
      of 100 x 12.
    clauses: [LAY-CTPN-PROPOSAL]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "scores" input_shape { dim: [1, 20, 1, 1] }
      input: "offsets" input_shape { dim: [1, 20, 1, 1] }
      input: "info" input_shape { dim: [1, 3] }
      layer { name: "python" type: "Python" bottom: "scores" bottom: "offsets" bottom: "info"
              top: "boxes" top: "texts" python_param { module: "layers.text_proposal_layer"
              layer: "ProposalLayer" param_str: "feat_stride: 16" } }
    inputs:
      scores:
        shape: [1, 20, 1, 1]
        values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]
      offsets:
        shape: [1, 20, 1, 1]
        values: [1, 0.6931472, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
      info: [[100, 12, 1]]
    expect:
      blobs:
        boxes:
          - [0, 7, 11, 29]
          - [0, 0, 11, 15.5]
          - [0, 0, 11, 18.5]
          - [0, 0, 11, 23.5]
          - [0, 0, 11, 31.5]
          - [0, 0, 11, 41.5]
          - [0, 0, 11, 55.5]
          - [0, 0, 11, 76.5]
          - [0, 0, 11, 99]
          - [0, 0, 11, 99]
        texts: [[10], [11], [12], [13], [14], [15], [16], [17], [18], [19]]
