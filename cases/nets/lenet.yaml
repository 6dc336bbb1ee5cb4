# yaml-language-server: $schema=../schema.json
# LeNet as Caffe builds it, then varied and broken. lenet.prototxt is beside this file.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [lenet]
cases:
  - id: nets/lenet/test
    why: The net that Caffe's tutorial tests, where Accuracy and the loss share two blobs.
    clauses: [NET-TABLE, NET-SPLIT, NET-SPLIT-NAME, NET-PHASE]
    prototxt: {file: lenet.prototxt}
    data_shapes: {mnist: [1, 28, 28]}
    expect:
      memory_bytes: 8086808
      layers:
        - [mnist, Data, [], {data: [100, 1, 28, 28], label: [100]}]
        - [label_mnist_1_split, Split, [label],
           {label_mnist_1_split_0: [100], label_mnist_1_split_1: [100]}]
        - [conv1, Convolution, [data], {conv1: [100, 20, 24, 24]}, [[20, 1, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [100, 20, 12, 12]}]
        - [conv2, Convolution, [pool1], {conv2: [100, 50, 8, 8]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [100, 50, 4, 4]}]
        - [ip1, InnerProduct, [pool2], {ip1: [100, 500]}, [[500, 800], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [100, 500]}]
        - [ip2, InnerProduct, [ip1], {ip2: [100, 10]}, [[10, 500], [10]]]
        - [ip2_ip2_0_split, Split, [ip2],
           {ip2_ip2_0_split_0: [100, 10], ip2_ip2_0_split_1: [100, 10]}]
        - [accuracy, Accuracy, [ip2_ip2_0_split_0, label_mnist_1_split_0], {accuracy: []}]
        - [loss, SoftmaxWithLoss, [ip2_ip2_0_split_1, label_mnist_1_split_1], {loss: []}]
    recorded: [caffe-1.0]

  - id: nets/lenet/train
    why: Without Accuracy each blob has one reader, so there are nine layers and no split.
    clauses: [NET-TABLE, NET-PHASE, NET-SPLIT]
    prototxt: {file: lenet.prototxt}
    phase: TRAIN
    data_shapes: {mnist: [1, 28, 28]}
    expect:
      memory_bytes: 5169924
      layers:
        - [mnist, Data, [], {data: [64, 1, 28, 28], label: [64]}]
        - [conv1, Convolution, [data], {conv1: [64, 20, 24, 24]}, [[20, 1, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [64, 20, 12, 12]}]
        - [conv2, Convolution, [pool1], {conv2: [64, 50, 8, 8]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [64, 50, 4, 4]}]
        - [ip1, InnerProduct, [pool2], {ip1: [64, 500]}, [[500, 800], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [64, 500]}]
        - [ip2, InnerProduct, [ip1], {ip2: [64, 10]}, [[10, 500], [10]]]
        - [loss, SoftmaxWithLoss, [ip2, label], {loss: []}]
    recorded: [caffe-1.0]

  - id: nets/lenet/batch-of-one
    why: The batch size reaches every top and no parameter.
    clauses: [NET-DATA]
    prototxt:
      file: lenet.prototxt
      replace:
        'batch_size: 100': 'batch_size: 1'
    data_shapes: {mnist: [1, 28, 28]}
    expect:
      layers:
        - [mnist, Data, [], {data: [1, 1, 28, 28], label: [1]}]
        - [label_mnist_1_split, Split, [label],
           {label_mnist_1_split_0: [1], label_mnist_1_split_1: [1]}]
        - [conv1, Convolution, [data], {conv1: [1, 20, 24, 24]}, [[20, 1, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [1, 20, 12, 12]}]
        - [conv2, Convolution, [pool1], {conv2: [1, 50, 8, 8]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [1, 50, 4, 4]}]
        - [ip1, InnerProduct, [pool2], {ip1: [1, 500]}, [[500, 800], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [1, 500]}]
        - [ip2, InnerProduct, [ip1], {ip2: [1, 10]}, [[10, 500], [10]]]
        - [ip2_ip2_0_split, Split, [ip2], {ip2_ip2_0_split_0: [1, 10], ip2_ip2_0_split_1: [1, 10]}]
        - [accuracy, Accuracy, [ip2_ip2_0_split_0, label_mnist_1_split_0], {accuracy: []}]
        - [loss, SoftmaxWithLoss, [ip2_ip2_0_split_1, label_mnist_1_split_1], {loss: []}]
    recorded: [caffe-1.0]

  - id: nets/lenet/colour-input
    why: Colour images of 32 x 32 change the weights of conv1 and ip1.
    clauses: [NET-CONV, NET-INNER-PRODUCT]
    prototxt: {file: lenet.prototxt}
    data_shapes: {mnist: [3, 32, 32]}
    expect:
      layers:
        - [mnist, Data, [], {data: [100, 3, 32, 32], label: [100]}]
        - [label_mnist_1_split, Split, [label],
           {label_mnist_1_split_0: [100], label_mnist_1_split_1: [100]}]
        - [conv1, Convolution, [data], {conv1: [100, 20, 28, 28]}, [[20, 3, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [100, 20, 14, 14]}]
        - [conv2, Convolution, [pool1], {conv2: [100, 50, 10, 10]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [100, 50, 5, 5]}]
        - [ip1, InnerProduct, [pool2], {ip1: [100, 500]}, [[500, 1250], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [100, 500]}]
        - [ip2, InnerProduct, [ip1], {ip2: [100, 10]}, [[10, 500], [10]]]
        - [ip2_ip2_0_split, Split, [ip2],
           {ip2_ip2_0_split_0: [100, 10], ip2_ip2_0_split_1: [100, 10]}]
        - [accuracy, Accuracy, [ip2_ip2_0_split_0, label_mnist_1_split_0], {accuracy: []}]
        - [loss, SoftmaxWithLoss, [ip2_ip2_0_split_1, label_mnist_1_split_1], {loss: []}]
    recorded: [caffe-1.0]

  - id: nets/lenet/odd-input
    why: At 29 x 31 both poolings round up.
    clauses: [NET-POOL]
    prototxt: {file: lenet.prototxt}
    data_shapes: {mnist: [1, 29, 31]}
    expect:
      layers:
        - [mnist, Data, [], {data: [100, 1, 29, 31], label: [100]}]
        - [label_mnist_1_split, Split, [label],
           {label_mnist_1_split_0: [100], label_mnist_1_split_1: [100]}]
        - [conv1, Convolution, [data], {conv1: [100, 20, 25, 27]}, [[20, 1, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [100, 20, 13, 14]}]
        - [conv2, Convolution, [pool1], {conv2: [100, 50, 9, 10]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [100, 50, 5, 5]}]
        - [ip1, InnerProduct, [pool2], {ip1: [100, 500]}, [[500, 1250], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [100, 500]}]
        - [ip2, InnerProduct, [ip1], {ip2: [100, 10]}, [[10, 500], [10]]]
        - [ip2_ip2_0_split, Split, [ip2],
           {ip2_ip2_0_split_0: [100, 10], ip2_ip2_0_split_1: [100, 10]}]
        - [accuracy, Accuracy, [ip2_ip2_0_split_0, label_mnist_1_split_0], {accuracy: []}]
        - [loss, SoftmaxWithLoss, [ip2_ip2_0_split_1, label_mnist_1_split_1], {loss: []}]
    recorded: [caffe-1.0]

  - id: nets/lenet/third-reader
    why: A third reader of ip2 adds a top to its split, and leaves that of the label alone.
    clauses: [NET-SPLIT]
    prototxt:
      file: lenet.prototxt
      append: |
        layer { name: "prob" type: "Softmax" bottom: "ip2" top: "prob" }
    data_shapes: {mnist: [1, 28, 28]}
    expect:
      layers:
        - [mnist, Data, [], {data: [100, 1, 28, 28], label: [100]}]
        - [label_mnist_1_split, Split, [label],
           {label_mnist_1_split_0: [100], label_mnist_1_split_1: [100]}]
        - [conv1, Convolution, [data], {conv1: [100, 20, 24, 24]}, [[20, 1, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [100, 20, 12, 12]}]
        - [conv2, Convolution, [pool1], {conv2: [100, 50, 8, 8]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [100, 50, 4, 4]}]
        - [ip1, InnerProduct, [pool2], {ip1: [100, 500]}, [[500, 800], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [100, 500]}]
        - [ip2, InnerProduct, [ip1], {ip2: [100, 10]}, [[10, 500], [10]]]
        - [ip2_ip2_0_split, Split, [ip2], {ip2_ip2_0_split_0: [100, 10],
           ip2_ip2_0_split_1: [100, 10], ip2_ip2_0_split_2: [100, 10]}]
        - [accuracy, Accuracy, [ip2_ip2_0_split_0, label_mnist_1_split_0], {accuracy: []}]
        - [loss, SoftmaxWithLoss, [ip2_ip2_0_split_1, label_mnist_1_split_1], {loss: []}]
        - [prob, Softmax, [ip2_ip2_0_split_2], {prob: [100, 10]}]
    recorded: [caffe-1.0]

  - id: nets/lenet/reader-after-relu
    why: A new reader of ip1 splits the blob that relu1 made, and takes its name from relu1.
    clauses: [NET-SPLIT-NAME, NET-IN-PLACE]
    prototxt:
      file: lenet.prototxt
      append: |
        layer { name: "features" type: "Silence" bottom: "ip1" }
    data_shapes: {mnist: [1, 28, 28]}
    expect:
      layers:
        - [mnist, Data, [], {data: [100, 1, 28, 28], label: [100]}]
        - [label_mnist_1_split, Split, [label],
           {label_mnist_1_split_0: [100], label_mnist_1_split_1: [100]}]
        - [conv1, Convolution, [data], {conv1: [100, 20, 24, 24]}, [[20, 1, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [100, 20, 12, 12]}]
        - [conv2, Convolution, [pool1], {conv2: [100, 50, 8, 8]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [100, 50, 4, 4]}]
        - [ip1, InnerProduct, [pool2], {ip1: [100, 500]}, [[500, 800], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [100, 500]}]
        - [ip1_relu1_0_split, Split, [ip1],
           {ip1_relu1_0_split_0: [100, 500], ip1_relu1_0_split_1: [100, 500]}]
        - [ip2, InnerProduct, [ip1_relu1_0_split_0], {ip2: [100, 10]}, [[10, 500], [10]]]
        - [ip2_ip2_0_split, Split, [ip2],
           {ip2_ip2_0_split_0: [100, 10], ip2_ip2_0_split_1: [100, 10]}]
        - [accuracy, Accuracy, [ip2_ip2_0_split_0, label_mnist_1_split_0], {accuracy: []}]
        - [loss, SoftmaxWithLoss, [ip2_ip2_0_split_1, label_mnist_1_split_1], {loss: []}]
        - [features, Silence, [ip1_relu1_0_split_1], {}]
    recorded: [caffe-1.0]

  - id: nets/lenet/per-class
    why: A second top on Accuracy has one element for each digit.
    clauses: [NET-LOSS]
    prototxt:
      file: lenet.prototxt
      replace:
        'top: "accuracy"': 'top: "accuracy"  top: "per_digit"'
    data_shapes: {mnist: [1, 28, 28]}
    expect:
      layers:
        - [mnist, Data, [], {data: [100, 1, 28, 28], label: [100]}]
        - [label_mnist_1_split, Split, [label],
           {label_mnist_1_split_0: [100], label_mnist_1_split_1: [100]}]
        - [conv1, Convolution, [data], {conv1: [100, 20, 24, 24]}, [[20, 1, 5, 5], [20]]]
        - [pool1, Pooling, [conv1], {pool1: [100, 20, 12, 12]}]
        - [conv2, Convolution, [pool1], {conv2: [100, 50, 8, 8]}, [[50, 20, 5, 5], [50]]]
        - [pool2, Pooling, [conv2], {pool2: [100, 50, 4, 4]}]
        - [ip1, InnerProduct, [pool2], {ip1: [100, 500]}, [[500, 800], [500]]]
        - [relu1, ReLU, [ip1], {ip1: [100, 500]}]
        - [ip2, InnerProduct, [ip1], {ip2: [100, 10]}, [[10, 500], [10]]]
        - [ip2_ip2_0_split, Split, [ip2],
           {ip2_ip2_0_split_0: [100, 10], ip2_ip2_0_split_1: [100, 10]}]
        - [accuracy, Accuracy, [ip2_ip2_0_split_0, label_mnist_1_split_0],
           {accuracy: [], per_digit: [10]}]
        - [loss, SoftmaxWithLoss, [ip2_ip2_0_split_1, label_mnist_1_split_1], {loss: []}]
    recorded: [caffe-1.0]

  - id: nets/lenet/input-too-small
    why: At 12 x 12, conv2 has no room for its kernel.
    clauses: [NET-CONV, NET-BLOB]
    prototxt: {file: lenet.prototxt}
    data_shapes: {mnist: [1, 12, 12]}
    expect: {rejected: conv2 is 0 x 0 and has a bias}
    recorded: [caffe-1.0]

  - id: nets/lenet/misspelt-bottom
    why: One wrong letter in a bottom leaves it with no producer.
    clauses: [NET-ORDER]
    prototxt:
      file: lenet.prototxt
      replace:
        'bottom: "pool1"': 'bottom: "pooll"'
    data_shapes: {mnist: [1, 28, 28]}
    expect: {rejected: no layer makes pooll}
    recorded: [caffe-1.0]

  - id: nets/lenet/top-k-too-large
    why: A top-11 of ten digits is refused at set-up.
    clauses: [NET-LOSS]
    prototxt:
      file: lenet.prototxt
      replace:
        'top: "accuracy"': 'top: "accuracy"  accuracy_param { top_k: 11 }'
    data_shapes: {mnist: [1, 28, 28]}
    expect: {rejected: top_k is above the number of classes}
    recorded: [caffe-1.0]

  - id: nets/lenet/both-data-layers
    why: Giving both data layers one phase makes their tops collide.
    clauses: [NET-PHASE, NET-IN-PLACE]
    prototxt:
      file: lenet.prototxt
      replace:
        'phase: TRAIN': 'phase: TEST'
    data_shapes: {mnist: [1, 28, 28]}
    expect: {rejected: two layers make data}
    recorded: [caffe-1.0]

  - id: nets/lenet/accuracy-on-features
    why: Accuracy on a feature map needs a label for each position.
    clauses: [NET-LOSS]
    prototxt:
      file: lenet.prototxt
      replace:
        '"Accuracy"  bottom: "ip2"': '"Accuracy"  bottom: "pool2"'
    data_shapes: {mnist: [1, 28, 28]}
    expect: {rejected: it needs 1600 labels and has 100}
    recorded: [caffe-1.0]
