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
