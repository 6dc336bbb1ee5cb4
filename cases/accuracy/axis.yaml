# yaml-language-server: $schema=../schema.json
# Where the classes lie, for scores of one to five axes.
format: 1
suite: accuracy
tags: [axis]
cases:
  - id: accuracy/axis/one-axis
    why: A bare vector is one sample when axis is 0.
    clauses: [ACC-AXIS]
    scores: [1, 3, 2]
    labels: [1]
    axis: 0
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/axis/one-axis-negative
    why: "-1 is the only axis of a bare vector."
    clauses: [ACC-AXIS]
    scores: [1, 3, 2]
    labels: [2]
    top_k: 2
    axis: -1
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/axis/square-default
    why: In a square matrix only the values show that classes run along axis 1.
    clauses: [ACC-AXIS]
    scores: [[1, 2, 0], [0, 3, 4], [5, 0, 6]]
    labels: [1, 2, 2]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/axis/square-axis-0
    why: An axis of 0 is set, although it is false as a condition.
    clauses: [ACC-AXIS]
    scores: [[1, 2, 0], [0, 3, 4], [5, 0, 6]]
    labels: [2, 1, 2]
    axis: 0
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/axis/two-axes-0
    why: With classes down the rows there is a label for each column.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [3, 7], uniform: [-1, 1], seed: 10}
    labels: [1, 1, 1, 2, 0, 0, 2]
    axis: 0
    expect: {accuracy: 6/7}
    recorded: [caffe-1.0]

  - id: accuracy/axis/two-axes-minus-1
    why: "-1 is the last axis, and not an unset one or one past the end."
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [7, 3], uniform: [-1, 1], seed: 11}
    labels: [2, 2, 1, 0, 1, 2, 2]
    axis: -1
    expect: {accuracy: 6/7}
    recorded: [caffe-1.0]

  - id: accuracy/axis/two-axes-minus-2
    why: Minus the number of axes is the lowest axis allowed.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [3, 7], uniform: [-1, 1], seed: 12}
    labels: [1, 0, 2, 1, 0, 2, 1]
    axis: -2
    expect: {accuracy: 6/7}
    recorded: [caffe-1.0]

  - id: accuracy/axis/three-axes-0
    why: With axis 0 the outer product is empty, and counts as 1.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [4, 2, 3], uniform: [-1, 1], seed: 13}
    labels: [0, 2, 2, 1, 2, 2]
    axis: 0
    expect: {accuracy: 5/6}
    recorded: [caffe-1.0]

  - id: accuracy/axis/three-axes-default
    why: The default is axis 1 and not the last, which a cube would let pass unnoticed.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [3, 3, 3], uniform: [-1, 1], seed: 14}
    labels: [1, 1, 2, 2, 2, 2, 0, 0, 2]
    expect: {accuracy: 8/9}
    recorded: [caffe-1.0]

  - id: accuracy/axis/three-axes-2
    why: A sequence of T x N x C has two outer axes.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 3, 4], uniform: [-1, 1], seed: 15}
    labels: [1, 1, 3, 3, 1, 2]
    axis: 2
    expect: {accuracy: 5/6}
    recorded: [caffe-1.0]

  - id: accuracy/axis/three-axes-minus-1
    why: Taking the magnitude of -1 would pick axis 1 of this cube.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [3, 3, 3], uniform: [-1, 1], seed: 16}
    labels: [2, 1, 2, 0, 1, 1, 0, 1, 2]
    axis: -1
    expect: {accuracy: 8/9}
    recorded: [caffe-1.0]

  - id: accuracy/axis/three-axes-minus-2
    why: A negative axis with both outer and inner axes around it.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 4, 3], uniform: [-1, 1], seed: 17}
    labels: [3, 2, 0, 0, 1, 1]
    axis: -2
    expect: {accuracy: 5/6}
    recorded: [caffe-1.0]

  - id: accuracy/axis/three-axes-minus-3
    why: The lowest axis of three leaves two inner axes.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [4, 3, 2], uniform: [-1, 1], seed: 18}
    labels: [3, 0, 2, 3, 3, 2]
    axis: -3
    expect: {accuracy: 5/6}
    recorded: [caffe-1.0]

  - id: accuracy/axis/four-axes-0
    why: Swapping axis 0 with the last, in place of moving it, reorders the samples.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [3, 2, 2, 3], uniform: [-1, 1], seed: 19}
    labels: [1, 1, 1, 1, 0, 0, 0, 2, 1, 2, 0, 1]
    axis: 0
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/four-axes-2
    why: Outer is the product of two axes, and not the batch size.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 3, 4, 2], uniform: [-1, 1], seed: 20}
    labels: [3, 1, 3, 1, 1, 1, 0, 0, 1, 2, 1, 0]
    axis: 2
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/four-axes-3
    why: Channels-last scores have no inner axis.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 2, 3, 4], uniform: [-1, 1], seed: 21}
    labels: [1, 2, 2, 0, 2, 1, 3, 0, 0, 0, 1, 3]
    axis: 3
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/four-axes-minus-1
    why: The last of four axes has the size of axis 1, so only values tell them apart.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 3], uniform: [-1, 1], seed: 22}
    labels: [1, 1, 2, 0, 1, 2, 2, 0, 2, 1, 2, 2]
    axis: -1
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/four-axes-minus-2
    why: "-2 is the height axis, whose neighbour has the same size."
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 2, 3, 3], uniform: [-1, 1], seed: 23}
    labels: [1, 1, 1, 2, 1, 0, 1, 2, 0, 1, 1, 2]
    axis: -2
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/four-axes-minus-3
    why: "-3 is the usual channel axis, counted from the end."
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 4, 2, 3], uniform: [-1, 1], seed: 24}
    labels: [1, 1, 3, 1, 1, 0, 0, 2, 3, 2, 1, 2]
    axis: -3
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/four-axes-minus-4
    why: "-4 is the batch axis, which may hold the classes like any other."
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [3, 2, 3, 2], uniform: [-1, 1], seed: 25}
    labels: [0, 1, 0, 0, 1, 2, 0, 2, 2, 0, 1, 0]
    axis: -4
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/five-axes-0
    why: Four inner axes are more than height and width can describe.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [3, 2, 2, 1, 3], uniform: [-1, 1], seed: 26}
    labels: [1, 2, 1, 2, 0, 1, 1, 2, 0, 2, 0, 1]
    axis: 0
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/five-axes-default
    why: A volume of N x C x D x H x W has three inner axes.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 2, 3], uniform: [-1, 1], seed: 27}
    labels: [1, 2, 1, 2, 0, 2, 0, 1, 1, 2, 0, 2, 1, 1, 2, 1, 1, 0, 2, 1, 1, 0, 0, 2]
    expect: {accuracy: 23/24}
    recorded: [caffe-1.0]

  - id: accuracy/axis/five-axes-2
    why: The middle of five axes has two on each side.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 2, 3, 2, 3], uniform: [-1, 1], seed: 28}
    labels: [2, 1, 1, 0, 0, 1, 1, 2, 2, 2, 0, 0, 2, 2, 1, 0, 1, 2, 2, 0, 1, 0, 2, 2]
    axis: 2
    expect: {accuracy: 23/24}
    recorded: [caffe-1.0]

  - id: accuracy/axis/five-axes-3
    why: Three outer axes and one inner axis.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 3, 2, 4, 2], uniform: [-1, 1], seed: 29}
    labels: [1, 0, 0, 1, 2, 0, 0, 1, 1, 0, 0, 3, 2, 3, 2, 0, 0, 1, 2, 1, 1, 2, 3, 0]
    axis: 3
    expect: {accuracy: 23/24}
    recorded: [caffe-1.0]

  - id: accuracy/axis/five-axes-4
    why: Axis 4 lies past the four that older blobs had.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 2, 3, 2, 3], uniform: [-1, 1], seed: 30}
    labels: [1, 1, 0, 0, 1, 1, 1, 2, 2, 0, 0, 2, 2, 1, 0, 1, 2, 2, 2, 0, 2, 2, 1, 1]
    axis: 4
    expect: {accuracy: 23/24}
    recorded: [caffe-1.0]

  - id: accuracy/axis/five-axes-minus-2
    why: A negative axis counts from the real end, and not from a fourth axis.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [2, 1, 3, 4, 2], uniform: [-1, 1], seed: 31}
    labels: [0, 0, 1, 0, 1, 2, 2, 0, 1, 0, 2, 3]
    axis: -2
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/five-axes-minus-5
    why: The lowest axis of five is out of range for code that assumes four.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [4, 2, 1, 2, 3], uniform: [-1, 1], seed: 32}
    labels: [0, 0, 1, 3, 2, 0, 1, 1, 3, 0, 1, 2]
    axis: -5
    expect: {accuracy: 11/12}
    recorded: [caffe-1.0]

  - id: accuracy/axis/leading-ones
    why: Squeezing axes of size 1 would move the class axis.
    clauses: [ACC-AXIS, ACC-LAYOUT]
    scores: {shape: [1, 1, 4, 3], uniform: [-1, 1], seed: 33}
    labels: [3, 2, 1]
    axis: 2
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/axis/class-axis-of-one
    why: An axis of size 1 is still the class axis, even beside a likelier one.
    clauses: [ACC-AXIS]
    scores: {shape: [2, 1, 3], values: [1, 2, 3, 6, 5, 4]}
    labels: {shape: [6], fill: 0}
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/axis/top-k-above-axis-1
    why: top_k is checked against the class axis, and not against axis 1.
    clauses: [ACC-AXIS, ACC-TOPK-RANGE]
    scores: {shape: [1, 2, 5], ramp: [0, 1]}
    labels: [2, 1]
    top_k: 3
    axis: 2
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]
