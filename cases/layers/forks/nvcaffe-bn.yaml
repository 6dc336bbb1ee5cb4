# yaml-language-server: $schema=../../schema.json
# No build of this fork has been run, so every answer follows from the clauses.
format: 1
suite: layers
tags: [extension, nvcaffe-bn]
cases:
  - id: layers/nvcaffe-bn/batch-norm-plain
    why: Without scale_bias, the extension leaves BatchNorm as it is.
    clauses: [LAY-NVCAFFE-BN]
    dialects: [caffe-1.0+nvcaffe-bn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y" }
    weights: {batchnorm: [[2], [8], [2]]}
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[0, 1.9999975]]]]}

  - id: layers/nvcaffe-bn/batch-norm-scale-bias
    why: The fourth and fifth blobs scale and shift, and the third is not read.
    clauses: [LAY-NVCAFFE-BN]
    dialects: [caffe-1.0+nvcaffe-bn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { scale_bias: true } }
    weights: {batchnorm: [[1], [4], [9], [2], [10]]}
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[10, 13.999995]]]]}

  - id: layers/nvcaffe-bn/batch-norm-least-eps
    why: NVCaffe raises eps to 1e-5.
    clauses: [LAY-NVCAFFE-BN]
    dialects: [caffe-1.0+nvcaffe-bn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { scale_bias: true eps: 0 } }
    weights: {batchnorm: [[1], [0], [1], [1], [0]]}
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[0, 1264.911]]]]}

  - id: layers/nvcaffe-bn/batch-norm-no-weights
    why: The scale starts at 1 and the statistics at 0.
    clauses: [LAY-NVCAFFE-BN]
    dialects: [caffe-1.0+nvcaffe-bn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 2 }
      layer { name: "batchnorm" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { scale_bias: true eps: 4 } }
    inputs: {x: [[[[1, 5]]]]}
    expect:
      blobs: {y: [[[[0.5, 2.5]]]]}
