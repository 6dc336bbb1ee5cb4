# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, ctpn]
cases:
  - id: nets/ctpn/reverse-keeps-shape
    why: Reverse keeps the shape.
    clauses: [NET-CTPN]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "x" input_shape { dim: [2, 3] }
      layer { name: "reverse" type: "Reverse" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [2, 3]}]
        - [reverse, Reverse, [x], {y: [2, 3]}]

  - id: nets/ctpn/transpose
    why: The sizes follow `dim`.
    clauses: [NET-CTPN]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [4, 2] } } }
      layer { name: "l0" type: "Transpose" bottom: "data" top: "b0" transpose_param { dim: 1
              dim: 0 } }
    expect:
      layers:
        - [in_data, Input, [], {data: [4, 2]}]
        - [l0, Transpose, [data], {b0: [2, 4]}]
    recorded: [caffe-1.0+ctpn]

  - id: nets/ctpn/lstm
    why: Lstm has input weights, recurrent weights and a bias, in that order.
    clauses: [NET-CTPN]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [3, 1] } } }
      layer { name: "l0" type: "Lstm" bottom: "data" top: "b0" lstm_param { num_output: 2
              weight_filler { type: "gaussian" std: 0.01 } bias_filler { type: "constant" } } }
    expect:
      layers:
        - [in_data, Input, [], {data: [3, 1]}]
        - [l0, Lstm, [data], {b0: [3, 1, 2]}, [[8, 1], [8, 2], [8]]]
    recorded: [caffe-1.0+ctpn]

  - id: nets/ctpn/lstm-four-axes
    why: All axes from the third on are features.
    clauses: [NET-CTPN]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "x" input_shape { dim: [5, 3, 2, 3] }
      layer { name: "lstm" type: "Lstm" bottom: "x" top: "y" lstm_param { num_output: 2 } }
    expect:
      layers:
        - [input, Input, [], {x: [5, 3, 2, 3]}]
        - [lstm, Lstm, [x], {y: [5, 3, 2]}, [[8, 6], [8, 2], [8]]]

  - id: nets/ctpn/transpose-without-dim
    why: Unlike Permute, Transpose fills in no axes.
    clauses: [NET-CTPN]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "data" input_shape { dim: 2 dim: 1 dim: 9 dim: 7 }
      layer { name: "l0" type: "Transpose" bottom: "data" top: "b0" transpose_param { } }
    expect:
      rejected: 'Check failed: shape.size() == transpose_param_.dim_size() (4 vs. 0) the
        dimensions of the top blob and bottom blob must be equal.'
    recorded: [caffe-1.0+ctpn]

  - id: nets/ctpn/reverse-negative-axis
    why: Reverse does not count axes from the end.
    clauses: [NET-CTPN]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 1, 2, 7]
              } } }
      layer { name: "l0" type: "Reverse" bottom: "data" top: "b0" reverse_param { axis: -1 } }
    expect:
      rejected: 'Check failed: axis_ >= 0 (-1 vs. 0) axis must be greater than or equal
        to 0.'
    recorded: [caffe-1.0+ctpn]

  - id: nets/ctpn/lstm-one-axis
    why: Lstm needs an axis of streams.
    clauses: [NET-CTPN]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "data" input_shape { dim: 5 }
      layer { name: "l0" type: "Lstm" bottom: "data" top: "b0" lstm_param { num_output: 4
              clipping_threshold: 0.1 } }
    expect:
      rejected: 'Check failed: axis_index < num_axes() (1 vs. 1) axis 1 out of range for
        1-D Blob with shape 5 (5)'
    recorded: [caffe-1.0+ctpn]

  - id: nets/ctpn/proposal
    why: Both tops are placeholders until a forward pass.
    clauses: [NET-CTPN-PROPOSAL]
    dialects: [caffe-1.0+ctpn]
    prototxt: |
      input: "scores" input_shape { dim: [1, 20, 2, 3] }
      input: "offsets" input_shape { dim: [1, 20, 2, 3] }
      input: "info" input_shape { dim: [1, 3] }
      layer { name: "python" type: "Python" bottom: "scores" bottom: "offsets" bottom: "info"
              top: "boxes" top: "texts" python_param { module: "layers.text_proposal_layer"
              layer: "ProposalLayer" param_str: "feat_stride: 16" } }
    expect:
      layers:
        - [input, Input, [], {scores: [1, 20, 2, 3], offsets: [1, 20, 2, 3], info: [1,
              3]}]
        - [python, Python, [scores, offsets, info], {boxes: [1, 4], texts: [1, 1, 1, 1]}]
