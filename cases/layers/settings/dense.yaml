# Each subject has a baseline, and cases that differ from the baseline in one respect.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/inner-product/baseline
    why: InnerProduct between two layers, as the baseline for its settings.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "b"
              inner_product_param { num_output: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [3, 8], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[3.4054124, 3.545787, -1.6295128]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/only-bias-term
    why: >-
      InnerProduct with `bias_term: false`, and otherwise as its baseline.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "b"
              inner_product_param { num_output: 3 bias_term: false } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [3, 8], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[2.9257784, 3.6531596, -0.7421987]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/only-transpose
    why: >-
      InnerProduct with `transpose: true`, and otherwise as its baseline.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "b"
              inner_product_param { num_output: 3 transpose: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [8, 3], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[2.974228, 1.1085094, -3.6282606]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/only-axis-2
    why: >-
      InnerProduct with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "b"
              inner_product_param { num_output: 3 axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [3, 4], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3]
          values: [0.69361675, 3.740148, 0.39134318, 0.88022864, 3.604423, 0.18028235]
    recorded: [caffe-1.0]

  - id: layers/inner-product/only-negative-axis
    why: >-
      InnerProduct with `axis: -1`, and otherwise as its baseline.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "b"
              inner_product_param { num_output: 3 axis: -1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [3, 2], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [2.351243, -0.9676343, -0.6891384, 0.4016961, -0.76499903, -2.1325722,
            2.641892, -0.55431473, -0.11124396, 0.8891072, -0.86903584, -1.8153439]
    recorded: [caffe-1.0]

  - id: layers/inner-product/only-last
    why: InnerProduct as the last layer, and otherwise as its baseline.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "y"
              inner_product_param { num_output: 3 } }
    weights:
      layer:
        - {shape: [3, 8], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[2.4054124, 2.545787, -2.6295128]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/only-two-axes
    why: InnerProduct on two axes, and otherwise as its baseline.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "b"
              inner_product_param { num_output: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [3, 4], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[0.69361675, 3.740148, 0.39134318], [0.88022864, 3.604423, 0.18028235]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/only-batch
    why: InnerProduct on a batch of two, and otherwise as its baseline.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "InnerProduct" bottom: "a" top: "b"
              inner_product_param { num_output: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [3, 8], uniform: [-1, 1], seed: 5}
        - {shape: [3], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[3.4054124, 3.545787, -1.6295128], [2.400107, -2.0022604, -1.917963]]}
    recorded: [caffe-1.0]

  - id: layers/embed/baseline
    why: Embed between two layers, as the baseline for its settings.
    clauses: [LAY-EMBED]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Embed" bottom: "a" top: "b"
              embed_param { num_output: 2 input_dim: 5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [5, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [2, 2], integers: [0, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2]
          values: [0.8555542, 0.6538453, 1.3325367, 1.0995085, 1.3325367, 1.0995085, 0.8555542,
            0.6538453]
    recorded: [caffe-1.0]
