# yaml-language-server: $schema=../schema.json
# How a stored label becomes a class, and the shapes that labels come in.
format: 1
suite: accuracy
tags: [labels]
cases:
  - id: accuracy/labels/fraction-is-dropped
    why: "1.9 is class 1, where rounding would give 2."
    clauses: [ACC-LABEL]
    scores: [[0, 1, 0]]
    labels: [1.9]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/small-fraction
    why: "1.1 is class 1, where rounding up would give 2 and comparing floats no class."
    clauses: [ACC-LABEL]
    scores: [[0, 1, 0]]
    labels: [1.1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/halves
    why: Halves go down, and not to the even class or away from zero.
    clauses: [ACC-LABEL]
    scores: {shape: [4, 4], fill: 0, diagonal: 1}
    labels: [0.5, 1.5, 2.5, 3.5]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/just-below-an-integer
    why: The float just below 3 is class 2; nothing is added before truncating.
    clauses: [ACC-LABEL]
    scores: [[0, 0, 1, 0]]
    labels: [2.9999998]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/negative-fraction
    why: "-0.9 is class 0, where flooring would wrap to the last class or refuse it."
    clauses: [ACC-LABEL]
    scores: [[1, 0, 0]]
    labels: [-0.9]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/negative-zero
    why: "-0 is class 0, in spite of its sign bit."
    clauses: [ACC-LABEL]
    scores: [[1, 0]]
    labels: [-0.0]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/fraction-above-last-class
    why: "2.9 is within range for three classes, as the range applies after truncating."
    clauses: [ACC-LABEL]
    scores: [[0, 0, 1]]
    labels: [2.9]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/fraction-in-per-class
    why: The per-class top files a sample under its truncated label too.
    clauses: [ACC-LABEL, ACC-PER-CLASS]
    scores: [[0, 1, 0], [1, 0, 0], [1, 0, 0]]
    labels: [1.7, 1.2, 0.6]
    per_class: true
    expect: {accuracy: 2/3, per_class: [1, 1/2, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/labels/fraction-at-top-2
    why: The top-k path truncates labels as the top-1 path does.
    clauses: [ACC-LABEL, ACC-TOPK]
    scores: [[3, 2, 1], [3, 2, 1]]
    labels: [1.6, -0.6]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/beyond-signed-byte
    why: Label 128 turns negative in a signed byte.
    clauses: [ACC-LABEL]
    scores: {shape: [1, 200], fill: 0, set: {0 128: 1}}
    labels: [128]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/beyond-byte
    why: Label 256 wraps to 0 in a byte, as it would in a mask image.
    clauses: [ACC-LABEL]
    scores: {shape: [1, 300], fill: 0, set: {0 256: 1}}
    labels: [256]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/beyond-bfloat16
    why: Label 257 is the first that bfloat16 cannot hold.
    clauses: [ACC-LABEL]
    scores: {shape: [1, 300], fill: 0, set: {0 257: 1}}
    labels: [257]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/beyond-half
    why: Label 2,049 is the first that half precision cannot hold.
    clauses: [ACC-LABEL]
    scores: {shape: [1, 2100], fill: 0, set: {0 2049: 1}}
    labels: [2049]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/beyond-signed-short
    why: Label 32,768 turns negative in a signed 16-bit integer.
    clauses: [ACC-LABEL]
    scores: {shape: [1, 33000], fill: 0, set: {0 32768: 1}}
    labels: [32768]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/beyond-short
    why: Label 65,537 wraps to 1 in 16 bits.
    clauses: [ACC-LABEL]
    scores: {shape: [1, 66000], fill: 0, set: {0 65537: 1}}
    labels: [65537]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/column
    why: Labels of shape N x 1 must not broadcast against N predictions.
    clauses: [ACC-LAYOUT]
    scores: [[3, 1, 2], [1, 3, 2], [3, 2, 1], [1, 2, 3]]
    labels: [[0], [1], [2], [2]]
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/labels/row
    why: Labels of shape 1 x N need not share axis 0 with the scores.
    clauses: [ACC-LAYOUT]
    scores: [[3, 1, 2], [1, 3, 2], [3, 2, 1], [1, 2, 3]]
    labels: [[0, 1, 2, 2]]
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/labels/four-axes
    why: Older data layers give labels as N x 1 x 1 x 1.
    clauses: [ACC-LAYOUT]
    scores: [[3, 1, 2], [1, 3, 2], [3, 2, 1], [1, 2, 3]]
    labels: {shape: [4, 1, 1, 1], values: [0, 1, 2, 2]}
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/labels/square
    why: Four labels in a 2 x 2 blob are read in storage order, and not as one-hot rows.
    clauses: [ACC-LAYOUT]
    scores: [[2, 1], [1, 2], [2, 1], [2, 1]]
    labels: [[0, 1], [0, 0]]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/scalar
    why: A blob with no axes holds the one label of a single sample.
    clauses: [ACC-LAYOUT]
    scores: [[1, 3, 2]]
    labels: 1
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/labels/more-axes-than-scores
    why: Labels may have five axes when the scores have two.
    clauses: [ACC-LAYOUT]
    scores: [[3, 1, 2], [1, 3, 2], [3, 2, 1], [1, 2, 3]]
    labels: {shape: [1, 2, 1, 2, 1], values: [0, 1, 2, 2]}
    expect: {accuracy: 3/4}
    recorded: [caffe-1.0]
