# InnerProduct, Embed, Scale, Bias, Eltwise, Reduction and ArgMax.
format: 1
suite: layers
cases:
  - id: layers/inner-product/plain
    why: A sample is flattened channel first, not channel last.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 3 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 3 } }
    weights:
      fc: [{shape: [3, 12], integers: [-4, 4], seed: 1}, [10, -20, 30]]
    inputs:
      x: {shape: [2, 2, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[59, -20, 36], [59, -6, 40]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/square
    why: Square weights would also fit transposed.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 3 bias_term: false } }
    weights:
      fc: [{shape: [3, 3], uniform: [-1, 1], seed: 1}]
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 2}
    expect:
      blobs: {y: [[0.8988159, 0.04945933, 0.15715176], [-0.80706143, -0.3567129, 1.0296612]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/transpose
    why: The weights are stored as (inputs, outputs).
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 transpose: true } }
    weights:
      fc: [{shape: [3, 2], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[21, 1], [-7, 6]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/transpose-square
    why: Only the values show whether `transpose` was read.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 3 transpose: true bias_term: false } }
    weights:
      fc: [{shape: [3, 3], ramp: [1, 1]}]
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[84, 99, 114], [30, 33, 36]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/axis-2
    why: The two axes before `axis` are kept.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 axis: 2 } }
    weights:
      fc: [{shape: [2, 4], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[16, 12], [2, 8], [-7, 2]], [[36, 17], [-13, -8], [-11, 3]]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/axis-0
    why: The whole batch is one vector.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 axis: 0 } }
    weights:
      fc: [{shape: [2, 6], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [14, 16]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/negative-axis
    why: An axis of -1 multiplies along the last axis alone.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 axis: -1 } }
    weights:
      fc: [{shape: [2, 3], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [1, 2, 2, 3], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[21, -5], [-14, -9]], [[-5, -21], [-5, -5]]]]}
    recorded: [caffe-1.0]

  - id: layers/inner-product/long
    why: Sums over 1,031 inputs, which no block size divides, and beyond half precision.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 1031 }
      layer { name: "fc" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 } }
    weights:
      fc: [{shape: [2, 1031], integers: [1, 9], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [3, 1031], integers: [0, 9], seed: 2}
    expect:
      blobs: {y: [[21968, 23455], [21715, 22834], [22903, 23446]]}
    recorded: [caffe-1.0]

  - id: layers/embed/plain
    why: Indices count from 0, may repeat, and the bias is on unless turned off.
    clauses: [LAY-EMBED]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "embed" type: "Embed" bottom: "x" top: "y"
              embed_param { input_dim: 4 num_output: 2 } }
    weights:
      embed: [{shape: [4, 2], ramp: [1, 1]}, [10, -20]]
    inputs:
      x: [[3, 0, 1], [2, 3, 3]]
    expect:
      blobs: {y: [[[17, -12], [11, -18], [13, -16]], [[15, -14], [17, -12], [17, -12]]]}
    recorded: [caffe-1.0]

  - id: layers/embed/no-bias
    why: A square table would also fit transposed.
    clauses: [LAY-EMBED]
    prototxt: |
      input: "x" input_shape { dim: 4 }
      layer { name: "embed" type: "Embed" bottom: "x" top: "y"
              embed_param { input_dim: 3 num_output: 3 bias_term: false } }
    weights:
      embed: [{shape: [3, 3], ramp: [1, 1]}]
    inputs:
      x: [2, 0, 1, 0]
    expect:
      blobs: {y: [[7, 8, 9], [1, 2, 3], [4, 5, 6], [1, 2, 3]]}
    recorded: [caffe-1.0]

  - id: layers/scale/channels
    why: The default axis is 1, though the last axis has the same size.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" }
    weights:
      scale: [[2, -3, 0.5]]
    inputs:
      x: {shape: [2, 3, 1, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 3]
          values: [2, 10, 18, 3, 3, -15, 3.5, 0, -2, 12, -4, 4, 3, -3, 3, -3, 1.5, 3]
    recorded: [caffe-1.0]

  - id: layers/scale/axis-0
    why: A value for each sample.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { axis: 0 } }
    weights:
      scale: [[2, -3]]
    inputs:
      x: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[2, 10]], [[18, -2]]], [[[3, -15]], [[-21, -0.0]]]]}
    recorded: [caffe-1.0]

  - id: layers/scale/axis-2
    why: A value for each row, though the channels are as many.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { axis: 2 } }
    weights:
      scale: [[2, -3]]
    inputs:
      x: {shape: [1, 2, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[2, 10], [-27, 3]], [[-2, 10], [-21, -0.0]]]]}
    recorded: [caffe-1.0]

  - id: layers/scale/negative-axis
    why: An axis of -1 gives each column a factor.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { axis: -1 } }
    weights:
      scale: [[2, -3]]
    inputs:
      x: {shape: [1, 2, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[2, -15], [18, 3]], [[-2, -15], [14, -0.0]]]]}
    recorded: [caffe-1.0]

  - id: layers/scale/two-axes
    why: The parameter spans the channels and the rows.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { num_axes: 2 } }
    weights:
      scale: [[[2, -3], [5, 0.5]]]
    inputs:
      x: {shape: [2, 2, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [2, 10, -27, 3, -5, 25, 3.5, 0, -8, 12, 6, -6, -5, 5, -0.5, -3]
    recorded: [caffe-1.0]

  - id: layers/scale/all-later-axes
    why: A `num_axes` of -1 spans every axis from `axis` on.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { num_axes: -1 } }
    weights:
      scale: [{shape: [2, 1, 3], ramp: [1, 1]}]
    inputs:
      x: {shape: [2, 2, 1, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[1, 10, 27]], [[-4, -5, 30]]], [[[7, 0, -12]], [[24, -10, 12]]]]}
    recorded: [caffe-1.0]

  - id: layers/scale/scalar
    why: A parameter with no axes serves every value.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { num_axes: 0 } }
    weights:
      scale: [-1.5]
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[-1.5, -7.5, -13.5], [1.5, 1.5, -7.5]]}
    recorded: [caffe-1.0]

  - id: layers/scale/second-bottom
    why: The second bottom lines up from axis 1, not from the end.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "by" input_shape { dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" bottom: "by" top: "y" }
    inputs:
      x: {shape: [2, 3, 1, 3], integers: [-9, 9], seed: 1}
      by: [2, -3, 0.5]
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 3]
          values: [2, 10, 18, 3, 3, -15, 3.5, 0, -2, 12, -4, 4, 3, -3, 3, -3, 1.5, 3]
    recorded: [caffe-1.0]

  - id: layers/scale/second-bottom-axis-0
    why: A value for each channel of each sample, as in a squeeze-and-excitation block.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      input: "by" input_shape { dim: 2 dim: 2 }
      layer { name: "scale" type: "Scale" bottom: "x" bottom: "by" top: "y"
              scale_param { axis: 0 } }
    inputs:
      x: {shape: [2, 2, 2, 2], integers: [-9, 9], seed: 1}
      by: [[2, -3], [5, 0.5]]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [2, 10, 18, -2, 3, -15, -21, -0.0, -20, 30, -10, 10, -0.5, 0.5, -0.5, -3]
    recorded: [caffe-1.0]

  - id: layers/bias/channels
    why: Each channel has a bias, though the columns are as many.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" }
    weights:
      bias: [[2, -3, 0.5]]
    inputs:
      x: {shape: [2, 3, 1, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 3]
          values: [3, 7, 11, -4, -4, 2, 7.5, 0.5, -3.5, 8, 0, 4, -4, -2, -4, -5.5, 3.5, 6.5]
    recorded: [caffe-1.0]

  - id: layers/bias/axis-0
    why: Each sample has a bias.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { axis: 0 } }
    weights:
      bias: [[2, -3]]
    inputs:
      x: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[3, 7]], [[11, 1]]], [[[-4, 2]], [[4, -3]]]]}
    recorded: [caffe-1.0]

  - id: layers/bias/axis-2
    why: Each row has a bias, though the channels are as many.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { axis: 2 } }
    weights:
      bias: [[2, -3]]
    inputs:
      x: {shape: [1, 2, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[3, 7], [6, -4]], [[1, 7], [4, -3]]]]}
    recorded: [caffe-1.0]

  - id: layers/bias/negative-axis
    why: An axis of -1 gives each column a bias.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { axis: -1 } }
    weights:
      bias: [[2, -3]]
    inputs:
      x: {shape: [1, 2, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[3, 2], [11, -4]], [[1, 2], [9, -3]]]]}
    recorded: [caffe-1.0]

  - id: layers/bias/two-axes
    why: Each row of each channel has a bias.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { num_axes: 2 } }
    weights:
      bias: [[[2, -3], [5, 0.5]]]
    inputs:
      x: {shape: [2, 2, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [3, 7, 6, -4, 4, 10, 7.5, 0.5, -2, 8, -5, -1, 4, 6, -0.5, -5.5]
    recorded: [caffe-1.0]

  - id: layers/bias/all-later-axes
    why: With a `num_axes` of -1, the bias is as large as a sample.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 3 }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { num_axes: -1 } }
    weights:
      bias: [{shape: [2, 1, 3], ramp: [1, 1]}]
    inputs:
      x: {shape: [2, 2, 1, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[2, 7, 12]], [[3, 4, 11]]], [[[8, 2, -1]], [[10, 3, 8]]]]}
    recorded: [caffe-1.0]

  - id: layers/bias/scalar
    why: One bias, with no axes, is added everywhere.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "bias" type: "Bias" bottom: "x" top: "y" bias_param { num_axes: 0 } }
    weights:
      bias: [-1.5]
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[-0.5, 3.5, 7.5], [-2.5, -2.5, 3.5]]}
    recorded: [caffe-1.0]

  - id: layers/bias/second-bottom
    why: A second bottom is added from axis 1, and is not broadcast from the end.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "by" input_shape { dim: 3 }
      layer { name: "bias" type: "Bias" bottom: "x" bottom: "by" top: "y" }
    inputs:
      x: {shape: [2, 3, 1, 3], integers: [-9, 9], seed: 1}
      by: [2, -3, 0.5]
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 3]
          values: [3, 7, 11, -4, -4, 2, 7.5, 0.5, -3.5, 8, 0, 4, -4, -2, -4, -5.5, 3.5, 6.5]
    recorded: [caffe-1.0]

  - id: layers/bias/second-bottom-axis-0
    why: A second bottom gives each channel of each sample a bias.
    clauses: [LAY-BIAS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      input: "by" input_shape { dim: 2 dim: 2 }
      layer { name: "bias" type: "Bias" bottom: "x" bottom: "by" top: "y" bias_param { axis: 0 } }
    inputs:
      x: {shape: [2, 2, 2, 2], integers: [-9, 9], seed: 1}
      by: [[2, -3], [5, 0.5]]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 2]
          values: [3, 7, 11, 1, -4, 2, 4, -3, 1, 11, 3, 7, -0.5, 1.5, -0.5, -5.5]
    recorded: [caffe-1.0]

  - id: layers/scale/bias-term
    why: The bias is added after the product.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y" scale_param { bias_term: true } }
    weights:
      scale: [[2, -3, 0.5], [10, 20, -30]]
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 2]
          values: [10.532493, 11.966254, 14.347967, 20.66769, -30.111471, -29.47421, 13.018789,
            10.184538, 22.573896, 16.47204, -30.191715, -29.78916]
    recorded: [caffe-1.0]

  - id: layers/scale/bias-term-axis-2
    why: The bias follows the factor's axes.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "scale" type: "Scale" bottom: "x" top: "y"
              scale_param { axis: 2 bias_term: true } }
    weights:
      scale: [[2, -3], [10, -20]]
    inputs:
      x: {shape: [1, 2, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[[12, 20], [-47, -17]], [[8, 20], [-41, -20]]]]}
    recorded: [caffe-1.0]

  - id: layers/scale/second-bottom-and-bias
    why: With a second bottom, the only parameter is the bias.
    clauses: [LAY-SCALE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "by" input_shape { dim: 3 }
      layer { name: "scale" type: "Scale" bottom: "x" bottom: "by" top: "y"
              scale_param { bias_term: true } }
    weights:
      scale: [[10, 20, -30]]
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 1}
      by: [2, -3, 0.5]
    expect:
      blobs: {y: [[12, 5, -25.5], [8, 23, -27.5]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/sum
    why: SUM is the default.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y" }
    inputs:
      a: {shape: [2, 2, 1, 2], uniform: [-2, 2], seed: 1}
      b: {shape: [2, 2, 1, 2], uniform: [-2, 2], seed: 2}
    expect:
      blobs:
        y:
          shape: [2, 2, 1, 2]
          values: [0.6310052, 1.9797258, 2.2665634, 0.8391135, -0.97658646, 0.43806666, 2.4148092,
            1.0486181]
    recorded: [caffe-1.0]

  - id: layers/eltwise/sum-of-three
    why: Every bottom is added.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "c" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" bottom: "c" top: "y"
              eltwise_param { operation: SUM } }
    inputs:
      a: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
      b: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 2}
      c: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 3}
    expect:
      blobs: {y: [[[[-4, 14]], [[13, -4]]], [[[-10, 5]], [[4, 12]]]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/difference
    why: Coefficients of 1 and -1 subtract the second bottom from the first.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { coeff: 1 coeff: -1 } }
    inputs:
      a: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
      b: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[-1, 0]], [[7, -6]]], [[[3, 8]], [[3, -5]]]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/coefficients
    why: Each bottom has its own coefficient, the first included.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "c" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" bottom: "c" top: "y"
              eltwise_param { coeff: 0.5 coeff: -2 coeff: 3 } }
    inputs:
      a: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
      b: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 2}
      c: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 3}
    expect:
      blobs: {y: [[[[-24.5, 4.5]], [[6.5, -34.5]]], [[[-7.5, 17.5]], [[-25.5, 11]]]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/product
    why: The product of two.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { operation: PROD } }
    inputs:
      a: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
      b: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[2, 25]], [[18, -5]]], [[[4, -15]], [[28, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/product-of-three
    why: Every bottom is a factor.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "c" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" bottom: "c" top: "y"
              eltwise_param { operation: PROD } }
    inputs:
      a: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
      b: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 2}
      c: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 3}
    expect:
      blobs: {y: [[[[-14, 100]], [[36, 40]]], [[[-20, -45]], [[-196, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/max
    why: The maximum of negative values is negative, and is not the largest magnitude.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 4 }
      input: "b" input_shape { dim: 1 dim: 4 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { operation: MAX } }
    inputs:
      a: [[-1, -5, 2, -7]]
      b: [[-3, -2, 1, 4]]
    expect:
      blobs: {y: [[-1, -2, 2, 4]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/max-of-three
    why: Each bottom wins once.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 3 }
      input: "b" input_shape { dim: 1 dim: 3 }
      input: "c" input_shape { dim: 1 dim: 3 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" bottom: "c" top: "y"
              eltwise_param { operation: MAX } }
    inputs:
      a: [[3, -5, 1]]
      b: [[1, -2, 2]]
      c: [[2, -4, 3]]
    expect:
      blobs: {y: [[3, -2, 3]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/max-ignores-coefficients
    why: MAX accepts coefficients and does not use them.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { operation: MAX coeff: 2 coeff: -1 } }
    inputs:
      a: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 1}
      b: {shape: [2, 2, 1, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {y: [[[[2, 5]], [[9, 5]]], [[[-1, 5]], [[7, 5]]]]}
    recorded: [caffe-1.0]

  - id: layers/eltwise/same-bottom-twice
    why: A blob that is listed twice counts twice.
    clauses: [LAY-ELTWISE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "eltwise" type: "Eltwise" bottom: "x" bottom: "x" top: "y"
              eltwise_param { operation: PROD } }
    inputs:
      x: {shape: [2, 3], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[1, 25, 81], [1, 1, 25]]}
    recorded: [caffe-1.0]

  - id: layers/reduction/defaults
    why: Everything is summed, the batch too, into a scalar.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: 16}
    recorded: [caffe-1.0]

  - id: layers/reduction/sum-axis-1
    why: Every axis from `axis` on is reduced, not that axis alone.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y" reduction_param { axis: 1 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [27, -11]}
    recorded: [caffe-1.0]

  - id: layers/reduction/negative-axis
    why: An axis of -1 reduces the last axis alone.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { axis: -1 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[[6, 8], [4, 7], [2, 0]], [[0, -7], [9, 10], [-16, -7]]]}
    recorded: [caffe-1.0]

  - id: layers/reduction/asum
    why: Magnitudes are summed.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { operation: ASUM axis: 2 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[16, 13, 14], [9, 19, 23]]}
    recorded: [caffe-1.0]

  - id: layers/reduction/sumsq
    why: Squares are summed, and no root is taken.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { operation: SUMSQ axis: 1 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [243, 319]}
    recorded: [caffe-1.0]

  - id: layers/reduction/mean
    why: The divisor counts every reduced axis.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { operation: MEAN axis: 1 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [2.25, -0.9166667]}
    recorded: [caffe-1.0]

  - id: layers/reduction/mean-coeff
    why: The mean is multiplied by `coeff` too.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { operation: MEAN axis: 2 coeff: -3 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[-10.5, -8.25, -1.5], [5.25, -14.25, 17.25]]}
    recorded: [caffe-1.0]

  - id: layers/reduction/sum-coeff
    why: The sum is multiplied by `coeff`.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { axis: 2 coeff: 0.5 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [[7, 5.5, 1], [-3.5, 9.5, -11.5]]}
    recorded: [caffe-1.0]

  - id: layers/reduction/asum-coeff
    why: The coefficient comes after the magnitudes, so its sign is kept.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { operation: ASUM axis: 1 coeff: -2 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [-86, -102]}
    recorded: [caffe-1.0]

  - id: layers/reduction/sumsq-coeff
    why: The coefficient is not squared.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { operation: SUMSQ axis: 1 coeff: -2 } }
    inputs:
      x: {shape: [2, 3, 2, 2], integers: [-9, 9], seed: 1}
    expect:
      blobs: {y: [-486, -638]}
    recorded: [caffe-1.0]

  - id: layers/argmax/defaults
    why: Without `axis`, the index counts through the whole sample.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 3, 2, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs: {y: [[[[2]]], [[[7]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/negative-values
    why: The largest of negative values is the one nearest 0.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" }
    inputs:
      x: [[-3, -1, -2], [-1, -9, -5]]
    expect:
      blobs: {y: [[[1]], [[0]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/top-k
    why: The best comes first.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 5 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { top_k: 3 } }
    inputs:
      x: [[1, 5, 3, 9, 2], [8, -1, 9, 0, 7]]
    expect:
      blobs: {y: [[[3, 1, 2]], [[2, 0, 4]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/with-values
    why: All the indices of a sample come before its values.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y"
              argmax_param { top_k: 2 out_max_val: true } }
    inputs:
      x: [[1, 5, 3, 9], [8, -1, 9.5, 0]]
    expect:
      blobs: {y: [[[3, 1], [9, 5]], [[2, 0], [9.5, 8]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/axis
    why: The best channel of each pixel.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { axis: 1 } }
    inputs:
      x: {shape: [2, 3, 2, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs: {y: [[[[0, 2], [0, 2]]], [[[1, 1], [1, 1]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/axis-0
    why: A stated axis of 0 is not the same as none.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 4 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { axis: 0 } }
    inputs:
      x: {shape: [3, 4], uniform: [-2, 2], seed: 1}
    expect:
      blobs: {y: [[0, 2, 0, 2]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/negative-axis-top-k
    why: The ranks replace the ranked axis.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 3 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y"
              argmax_param { axis: -2 top_k: 2 } }
    inputs:
      x: {shape: [1, 2, 4, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs: {y: [[[[2, 0, 0], [3, 2, 1]], [[2, 2, 1], [0, 1, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/axis-values
    why: With `axis`, the values come without their indices.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y"
              argmax_param { axis: 1 top_k: 2 out_max_val: true } }
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 1, 2]
          values: [1.884011, 1.0515776, 0.2662463, 0.98312706, 1.5093948, 1.1759864, -0.38343132,
            0.42168146]
    recorded: [caffe-1.0]

  - id: layers/argmax/ties
    why: The higher index wins a tie.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 4 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" }
    inputs:
      x: [[7, 7, 1, 1], [0, 0, 0, 0], [1, 7, 7, 1]]
    expect:
      blobs: {y: [[[1]], [[3]], [[2]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/ties-top-k
    why: Equal values are listed from the highest index down.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { top_k: 3 } }
    inputs:
      x: [[7, 7, 1, 7], [2, 5, 2, 2]]
    expect:
      blobs: {y: [[[3, 1, 0]], [[1, 3, 2]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/ties-axis
    why: The higher channel wins a tie at each pixel.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 3 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { axis: 1 } }
    inputs:
      x: [[[[1, 2, 0]], [[1, 2, 0]], [[1, 0, -1]]]]
    expect:
      blobs: {y: [[[[2, 1, 1]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/many-classes
    why: Indices beyond what half precision or a byte can hold.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4100 }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { top_k: 2 } }
    inputs:
      x: {shape: [1, 4100], ramp: [1, 1]}
    expect:
      blobs: {y: [[[4099, 4098]]]}
    recorded: [caffe-1.0]

  - id: layers/embed/fractional-indices
    why: An index is truncated, not rounded.
    clauses: [LAY-EMBED]
    prototxt: |
      input: "x" input_shape { dim: 2 }
      layer { name: "embed" type: "Embed" bottom: "x" top: "y"
              embed_param { input_dim: 3 num_output: 2 bias_term: false } }
    weights:
      embed: [{shape: [3, 2], ramp: [1, 1]}]
    inputs:
      x: [0.6, 1.9]
    expect:
      blobs: {y: [[1, 2], [3, 4]]}
    recorded: [caffe-1.0]
