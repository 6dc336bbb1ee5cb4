# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, caffe-windows]
cases:
  - id: layers/caffe-windows/flip-height
    why: '`flip_height` alone mirrors both axes, since `flip_width` is on by default.'
    clauses: [LAY-FLIP]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 2, 2] }
      layer { name: "flip" type: "Flip" bottom: "x" top: "y" flip_param { flip_height: true } }
    inputs: {x: [[[[0, 1], [2, 3]]]]}
    expect:
      blobs: {y: [[[[3, 2], [1, 0]]]]}

  - id: layers/caffe-windows/flip-three-axes
    why: The third axis is the height, even if it is the last.
    clauses: [LAY-FLIP]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 2] }
      layer { name: "flip" type: "Flip" bottom: "x" top: "y" }
    inputs: {x: [[[0, 1]]]}
    expect:
      blobs: {y: [[[0, 1]]]}

  - id: layers/caffe-windows/flip-height-only
    why: The width can be left alone.
    clauses: [LAY-FLIP]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "x" input_shape { dim: [1, 1, 2, 2] }
      layer { name: "flip" type: "Flip" bottom: "x" top: "y" flip_param { flip_height: true
              flip_width: false } }
    inputs: {x: [[[[0, 1], [2, 3]]]]}
    expect:
      blobs: {y: [[[[2, 3], [0, 1]]]]}

  - id: layers/caffe-windows/insanity-slope
    why: The divisor is the bounds' logarithmic mean, here 3 / ln 4.
    clauses: [LAY-INSANITY]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "x" input_shape { dim: [1, 3] }
      layer { name: "insanity" type: "Insanity" bottom: "x" top: "y" insanity_param { lb: 1
              ub: 4 } }
    inputs: {x: [[-3, 0, 2]]}
    expect:
      blobs: {y: [[-1.3862944, 0, 2]]}

  - id: layers/caffe-windows/normalize-l1
    why: Each position has its own divisor, which a second top holds.
    clauses: [LAY-CAFFE-WINDOWS-NORMALIZE]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "x" input_shape { dim: [1, 2, 1, 2] }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" top: "norm"
              normalize_param { normalize_type: "L1" } }
    inputs: {x: [[[[1, -4]], [[3, 4]]]]}
    expect:
      blobs:
        y: [[[[0.24999994, -0.49999994]], [[0.7499998, 0.49999994]]]]
        norm: [[[[4.000001, 8.000001]]]]

  - id: layers/caffe-windows/normalize-small
    why: 1e-6 is added inside the root.
    clauses: [LAY-CAFFE-WINDOWS-NORMALIZE]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "x" input_shape { dim: [1, 1] }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" }
    inputs: {x: [[0.001]]}
    expect:
      blobs: {y: [[[[0.70710677]]]]}

  - id: layers/caffe-windows/normalize-lower-case
    why: Any other `normalize_type` loads, and aborts the pass.
    clauses: [LAY-CAFFE-WINDOWS-NORMALIZE]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      input: "x" input_shape { dim: [1, 1] }
      layer { name: "normalize" type: "Normalize" bottom: "x" top: "y" normalize_param {
              normalize_type: "l2" } }
    inputs: {x: [[1]]}
    expect: {rejected: the type is neither L1 nor L2}

  - id: layers/caffe-windows/flip-recorded
    why: A generated net with Flip, as the code of caffe-windows computed it.
    clauses: [LAY-FLIP]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 2, 6, 4]
              } } }
      layer { name: "l0" type: "Flip" bottom: "data" top: "b0" flip_param { flip_width: false }
              }
    inputs:
      data:
        shape: [1, 2, 6, 4]
        values: [-0.60010934, 0.61459917, 1.27841, -0.63473547, 0.81247115, -1.1712699,
          1.7074684, 1.2706964, 0.23153359, 0.34948194, -1.0583286, 0.4169529, 1.0655544,
          -0.20536916, 0.5199356, -0.5609459, 1.7327741, 1.1614497, 0.041524068, -1.1008863,
          0.54764473, -0.49089438, -0.69333243, -0.5982674, -1.3835435, -0.64869785, -0.93529207,
          -1.0692772, 1.5233897, -0.3235909, -0.90214145, -0.9603148, -0.6128801, 0.3190052,
          1.2894772, 0.6130035, -0.38754627, 0.49403644, -0.38885322, 1.010979, -0.94842815,
          0.30500448, 0.39987582, -1.174188, -2.3764985, 0.5752984, 0.81264585, 0.07847777]
    expect:
      blobs:
        b0:
          shape: [1, 2, 6, 4]
          values: [-0.60010934, 0.61459917, 1.27841, -0.63473547, 0.81247115, -1.1712699,
            1.7074684, 1.2706964, 0.23153359, 0.34948194, -1.0583286, 0.4169529, 1.0655544,
            -0.20536916, 0.5199356, -0.5609459, 1.7327741, 1.1614497, 0.041524068, -1.1008863,
            0.54764473, -0.49089438, -0.69333243, -0.5982674, -1.3835435, -0.64869785,
            -0.93529207, -1.0692772, 1.5233897, -0.3235909, -0.90214145, -0.9603148, -0.6128801,
            0.3190052, 1.2894772, 0.6130035, -0.38754627, 0.49403644, -0.38885322, 1.010979,
            -0.94842815, 0.30500448, 0.39987582, -1.174188, -2.3764985, 0.5752984, 0.81264585,
            0.07847777]
    recorded: [caffe-1.0+caffe-windows]

  - id: layers/caffe-windows/insanity-recorded
    why: A generated net with Insanity, as the code of caffe-windows computed it.
    clauses: [LAY-INSANITY]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [2, 1, 2, 5]
              } } }
      layer { name: "l0" type: "Insanity" bottom: "data" top: "data" }
    inputs:
      data:
        shape: [2, 1, 2, 5]
        values: [-0.2714067, 0.43078506, 0.0846169, -0.40235826, -1.2918973, 0.38372716,
          0.13772675, -1.0364336, -0.5654671, 0.40282997, -0.052246407, -0.06735805, 0.07681179,
          -0.76090616, 0.82034886, -0.48878282, -1.3046048, -0.48443952, -0.11451622,
          -1.3617145]
    expect:
      blobs:
        data:
          shape: [2, 1, 2, 5]
          values: [-0.03762496, 0.43078506, 0.0846169, -0.0557787, -0.179095, 0.38372716,
            0.13772675, -0.1436802, -0.07839039, 0.40282997, -0.00724289, -0.009337808,
            0.07681179, -0.105483994, 0.82034886, -0.067759685, -0.18085663, -0.067157574,
            -0.015875319, -0.1887737]
    recorded: [caffe-1.0+caffe-windows]

  - id: layers/caffe-windows/normalize-recorded
    why: A generated net with Normalize, as the code of caffe-windows computed it.
    clauses: [LAY-CAFFE-WINDOWS-NORMALIZE]
    dialects: [caffe-1.0+caffe-windows]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 5] } } }
      layer { name: "l0" type: "Normalize" bottom: "data" top: "b0" }
    inputs: {data: [[-0.7270042, 0.5251501, -1.4085653, -0.94434136, 0.639138]]}
    expect:
      blobs:
        b0:
          shape: [1, 5, 1, 1]
          values: [-0.35953963, 0.2597128, -0.69660544, -0.46702367, 0.31608546]
    recorded: [caffe-1.0+caffe-windows]
