format: 1
suite: layers
tags: [stored]
cases:
  - id: layers/stored/pooling
    why: Seeded inputs must keep their values.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: [2, 2, 4, 6] }
      layer { name: "pool" type: "Pooling" bottom: "x" top: "y"
              pooling_param { kernel_size: 2 stride: 2 } }
    inputs:
      x: {shape: [2, 2, 4, 6], integers: [-99, 99], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 3]
          values: [75, 94, 52, 76, -13, 63, 19, 43, 99, 49, 73, 72, 82, 21, 91, 5, 50, 64, 94, 30,
            77, 88, 90, 47]

  - id: layers/stored/dense
    why: Weights are listed by layer name.
    clauses: [LAY-INNER-PRODUCT]
    prototxt: |
      input: "x" input_shape { dim: [1, 2] }
      layer { name: "dense" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 2 } }
    weights:
      dense: [[[1, 2], [3, 4]], [1, -1]]
    inputs:
      x: [[1, 1]]
    expect:
      blobs:
        y: [[4, 6]]
