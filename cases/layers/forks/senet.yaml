# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, senet]
cases:
  - id: layers/senet/axpy-plain
    why: Each sample and channel has its own factor.
    clauses: [LAY-AXPY]
    dialects: [caffe-1.0+senet]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 2 dim: 1 dim: 1 }
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      input: "added" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "axpy" type: "Axpy" bottom: "a" bottom: "x" bottom: "added" top: "y" }
    inputs:
      a: [[[[1]], [[2]]], [[[3]], [[4]]]]
      x: [[[[1, 2]], [[1, 2]]], [[[1, 2]], [[1, 2]]]]
      added: [[[[10, 10]], [[10, 10]]], [[[10, 10]], [[10, 10]]]]
    expect:
      blobs: {y: [[[[11, 12]], [[12, 14]]], [[[13, 16]], [[14, 18]]]]}

  - id: layers/senet/axpy-recorded
    why: A generated net with Axpy, as the layer code behind `senet` computed it.
    clauses: [LAY-AXPY]
    dialects: [caffe-1.0+senet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 2 }
      input: "data1"
      input_shape { dim: 1 dim: 4 dim: 1 dim: 1 }
      input: "data2"
      input_shape { dim: 1 dim: 2 }
      layer { name: "l0" type: "InnerProduct" bottom: "data" top: "b0"
              inner_product_param { num_output: 4 } }
      layer { name: "l1" type: "InnerProduct" bottom: "data2" top: "b1"
              inner_product_param { num_output: 4 } }
      layer { name: "l2" type: "Axpy" bottom: "data1" bottom: "b0" bottom: "b1" top: "b2" }
      layer { name: "l3" type: "InnerProduct" bottom: "b2" top: "b3"
              inner_product_param { num_output: 6 } }
    weights:
      l3:
        - [[0.26228127, 0.29895806, 0.41237104, -0.14861682], [0.0076056877, 0.49146295,
            0.5926052, 0.51136255], [-0.92100924, 0.32723188, 0.59948677, 0.172542], [
            -0.13246852, -0.33476564, 0.22003263, 0.13520008], [-0.29994944, -0.33704373,
            -0.37389728, 0.4130757], [-0.028067987, 0.74131554, 0.48017445, -0.30197108]]
        - [-0.45531884, -0.20878138, -1.1490225, 0.89573574, 0.7000876, -0.20680594]
      l1:
        - [[-0.028279606, 0.81596315], [1.2207499, -0.11147165], [-0.20210488, -0.05896461],
          [-0.1413428, -0.6733849]]
        - [0.3738355, -0.007780693, 0.4691526, 0.48579895]
      l0:
        - [[-0.87572366, -0.2073977], [-0.041051243, 1.1741775], [0.4184688, -0.92517793],
          [-0.42661497, 0.072380714]]
        - [-0.54192954, -0.6468378, -0.20189483, 0.3198491]
    inputs:
      data: [[2.2213225, -1.7229995]]
      data1: [[[[0.6691063]], [[-0.5652827]], [[1.2452294]], [[-0.38705218]]]]
      data2: [[-1.4454098, 1.0085877]]
    expect:
      blobs: {b3: [[0.8354013, 1.9143251, 1.1236452, 1.8603961, -0.35308844, 1.192331]]}
    recorded: [caffe-1.0+senet]
