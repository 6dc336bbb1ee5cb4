# The specification. Every case cites a clause, and every clause has a case.
# Ids and numbers are permanent: add new clauses at the end of their suite.
# `text` is Markdown. docs/reference/spec.md is generated from this file by `make docs`.
# `layers` lists the layer types that a clause is about; a clause about whole nets has none.
# `extension` limits a clause to the dialects that have that extension.
# `features` lists the settings or wiring that a fuzzed net needs in order to cite the clause.
format: 1

accuracy:
  - id: ACC-AXIS
    number: "1.1"
    title: The class axis
    layers: [Accuracy]
    text: >
      `axis` names the axis of the scores that runs over the C classes. It is 1 unless given, and a
      negative value counts from the end. *Outer* is the product of the axes before it and *inner*
      the product of those after it; an empty product is 1. Each of the outer x inner positions is
      one sample.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@eeebdab16:include/caffe/blob.hpp

  - id: ACC-LAYOUT
    number: "1.2"
    title: Labels pair with samples in storage order
    layers: [Accuracy]
    text: >
      There are outer x inner labels, and their shape plays no part. With the last axis changing
      fastest, label `i * inner + j` belongs to the sample at outer position `i` and inner position
      `j`. So N x C x H x W scores take N * H * W labels, not N x C.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-LABEL
    number: "1.3"
    title: Labels are truncated towards zero
    layers: [Accuracy]
    text: >
      A label is stored as a float and becomes a 32-bit integer by dropping its fraction: 1.9 is
      class 1, and -0.9 is class 0. Classes are numbered from 0.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-TOPK
    number: "1.4"
    title: A hit has fewer than top_k rivals
    layers: [Accuracy]
    text: >
      A class that scores above the true class is a *rival*. A sample is a hit when it has fewer
      than `top_k` rivals. `top_k` is 1 unless given, and may be 0, when nothing that is a number
      can hit. Classes that tie with each other above the true class each count.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-ORDER
    number: "1.5"
    title: Scores are compared exactly as they are
    layers: [Accuracy]
    text: >
      Scores are compared as floats, with no softmax, rounding or margin. Any value may be the best,
      whether negative, subnormal or infinite. Neighbouring floats differ; 0 equals -0, and an
      infinity equals itself.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-TIES
    number: "1.6"
    title: Ties
    layers: [Accuracy]
    text: >
      In `caffe-1.0` and `ssd`, a class whose score equals the true class's is a rival only if its
      index is higher, so a tie goes to the higher index. In `caffe-master` every such class is a
      rival, so a tie counts against the true class.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-NAN
    number: "1.7"
    title: NaN scores
    layers: [Accuracy]
    text: >
      In `caffe-master`, a sample whose true class scores NaN is a hit at any `top_k`, and any other
      NaN is no rival. In `caffe-1.0` and `ssd`, a sample whose scores are all NaN ranks like a tie
      of all classes. One that mixes NaN with numbers is unspecified there, since the sort has no
      consistent order to follow. NaN in an ignored sample has no effect.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-IGNORE
    number: "1.8"
    title: Ignored labels
    layers: [Accuracy]
    text: >
      When `ignore_label` is given, a sample whose truncated label equals it leaves both the
      numerator and the denominator. It may be any integer, inside the class range or not. A class
      that it names still competes in other samples. When it is not given, no label is ignored.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-RATIO
    number: "1.9"
    title: The first top
    layers: [Accuracy]
    text: >
      The first top is a scalar with no axes: the hits divided by the number of samples that are not
      ignored. Every sample of the batch has the same weight, whatever its image or class, and
      nothing carries over from an earlier batch.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-ALL-IGNORED
    number: "1.10"
    title: A batch with every label ignored
    layers: [Accuracy]
    text: >
      With no sample left to count, the first top is NaN in `caffe-1.0` and `ssd`, and 0 in
      `caffe-master`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-PER-CLASS
    number: "1.11"
    title: The second top
    layers: [Accuracy]
    text: >
      The optional second top has shape (C). Each element is the hits among the samples whose true
      class it is, divided by the number of those samples. A class with no samples, or whose samples
      are ignored, gives 0. Asking for this top does not change the first.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-FLOAT
    number: "1.12"
    title: Counting in the net's float type
    layers: [Accuracy]
    text: >
      Hits, and each class's hits and samples, are counted one at a time in the net's float type. In
      float32 they are exact up to 2^24 and stop there. The first top's denominator is an integer
      that goes on growing, so a perfect model on 10 x 2 x 1024 x 2048 scores gives 0.8. A backend
      that reports `hits` and `count` gives them exactly.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-TOPK-RANGE
    number: "1.13"
    title: top_k above the class count is refused
    layers: [Accuracy]
    text: >
      `top_k` may equal C. A larger value is refused before any label is read.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-AXIS-RANGE
    number: "1.14"
    title: An axis out of range is refused
    layers: [Accuracy]
    text: >
      For scores of R axes, `axis` must lie in [-R, R). That holds for the default too, so scores of
      one axis need `axis` set.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@eeebdab16:include/caffe/blob.hpp

  - id: ACC-LABEL-COUNT
    number: "1.15"
    title: A wrong number of labels is refused
    layers: [Accuracy]
    text: >
      Any number of labels other than outer x inner is refused. Labels are never broadcast, cut
      short or read as one-hot rows.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: ACC-UNDEFINED
    number: "1.16"
    title: Undefined inputs
    layers: [Accuracy]
    text: >
      An empty batch divides by zero, and a label outside [0, C) that is not ignored is checked only
      in debug builds and can read or write out of bounds. Both are unspecified. The built-in
      backends refuse them, and name the first bad position.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp

nets:
  - id: NET-SYNTAX
    number: "2.1"
    title: The text format
    text: >
      A net is protobuf text. A colon before a brace, single quotes, angle brackets, lists and
      numbered enum values are all read. A field or enum value that the dialect lacks, a value of
      the wrong type, and a singular field given twice are refused.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/util/io.cpp
      - BVLC/caffe@eeebdab16:src/caffe/proto/caffe.proto

  - id: NET-UPGRADE
    number: "2.2"
    title: Older formats
    features: [V1 layers]
    text: >
      Layers written as `layers`, in the V1 or the V0 format, are upgraded before anything else
      happens. A V0 `padding` layer disappears into the convolution or pooling that reads it. A net
      that mixes `layers` with `layer` is refused.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/util/upgrade_proto.cpp

  - id: NET-INPUT-FIELDS
    number: "2.3"
    title: Net-level inputs
    features: [net-level inputs]
    text: >
      The net's `input` fields become one Input layer, named `input` and placed first. Its shapes
      come from `input_shape` or else from `input_dim`, four numbers at a time, with any extra ones
      ignored. With neither, the inputs are dropped.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/util/upgrade_proto.cpp

  - id: NET-PHASE
    number: "2.4"
    title: Filtering by phase
    features: [include, exclude]
    text: >
      A layer with `include` rules stays if any of them matches, one with `exclude` rules stays if
      none does, and one with neither stays. Having both is refused, even for a layer that would go.
      The requested phase replaces that of the net's `state`. A layer's own `phase` field does not
      filter it.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp

  - id: NET-STAGE
    number: "2.5"
    title: Filtering by stage and level
    text: >
      A rule matches when all of its conditions hold: the phase, both level bounds (inclusive),
      every `stage`, and no `not_stage`. The requested level replaces that of the net's `state`; the
      requested stages add to its stages.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp

  - id: NET-ORDER
    number: "2.6"
    title: Layers keep their order
    text: >
      Layers are set up in the order written, and a bottom must be a top of an earlier layer that
      survived filtering. Layer names need not be present or unique. A net may have no layers.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp
      - BVLC/caffe@eeebdab16:src/caffe/util/insert_splits.cpp

  - id: NET-SPLIT
    number: "2.7"
    title: Split layers
    features: [split]
    text: >
      A top that is used twice or more gets a Split layer straight after its producer, with one top
      for each use, in order. Uses are counted by producer, after filtering: an in-place layer
      starts a new count, and a bottom listed twice is two uses.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/util/insert_splits.cpp

  - id: NET-SPLIT-NAME
    number: "2.8"
    title: Names of splits
    text: >
      The inserted layer is named `BLOB_PRODUCER_INDEX_split`, where INDEX is the blob's place among
      its producer's tops. Its tops add `_0`, `_1` and so on, and each reader's bottom is renamed to
      its own.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/util/insert_splits.cpp

  - id: NET-LOSS-WEIGHT
    number: "2.9"
    title: Loss weights
    features: [loss_weight, propagate_down]
    text: >
      `loss_weight` is given for every top or for none, and `propagate_down` for every bottom or for
      none. A stated weight other than 0 is a use of its top, and takes the first top of any Split.
      The weight of 1 that a loss layer gives itself is not a use.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/util/insert_splits.cpp
      - BVLC/caffe@eeebdab16:include/caffe/layer.hpp
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp

  - id: NET-IN-PLACE
    number: "2.10"
    title: In-place layers
    features: [in place]
    text: >
      A top is in place when it has the name of the bottom at the same index, after splits have
      renamed bottoms. Any other reuse of a blob's name is refused. AbsVal, Flatten, Reshape and
      Split refuse to work in place. Other layers accept it, and the blob takes its new shape.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/absval_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/flatten_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/reshape_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/split_layer.cpp

  - id: NET-TYPE
    number: "2.11"
    title: Layer types
    text: >
      A layer's `type` must be one that the dialect registers, spelled exactly. `caffe-master` adds
      Clip and Swish to the 59 of `caffe-1.0`, and `ssd` adds its detection layers. A layer that
      filtering removes is never looked up. Parameter blocks meant for other types are ignored.
    sources:
      - BVLC/caffe@eeebdab16:include/caffe/layer_factory.hpp
      - BVLC/caffe@9b891540:src/caffe/layer_factory.cpp

  - id: NET-BLOB-COUNT
    number: "2.12"
    title: Numbers of bottoms and tops
    text: >
      Each type bounds its numbers of bottoms and tops, and some need the two to be equal. A loss
      layer with no top is given one, shown as `(automatic)`. Accuracy is not.
    sources:
      - BVLC/caffe@eeebdab16:include/caffe/layer.hpp
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp

  - id: NET-BLOB
    number: "2.13"
    title: Limits of a blob
    text: >
      A blob has at most 32 axes and 2^31 - 1 elements, and so has a layer's scratch space. A
      dimension in the file is first cut to 32 bits. One of 0 is allowed until set-up touches the
      empty buffer, and a negative one is refused. A blob with no axes is a scalar.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/blob.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp

  - id: NET-FILLER
    number: "2.14"
    title: Fillers
    features: [weight_filler, bias_filler, filler, data_filler]
    text: >
      Fillers run during set-up, so an unknown type or a blob that the filler cannot fill is
      refused. In `caffe-1.0` and `ssd`, `xavier` and `msra` take at most four axes; in
      `caffe-master` they take any number from one. `bilinear` needs four axes and a square kernel.
    sources:
      - BVLC/caffe@eeebdab16:include/caffe/filler.hpp
      - BVLC/caffe@9b891540:include/caffe/filler.hpp

  - id: NET-PARAM
    number: "2.15"
    title: Parameters and sharing
    features: [param, blobs]
    text: >
      A layer may have fewer `param` entries than parameter blobs, but not more. Entries with one
      name share a blob, so their shapes must match, or just their counts if the later entry is
      `PERMISSIVE`, and multipliers that both state must agree. `blobs` written in a layer take the
      place of those that it would make; Convolution checks their shapes, and InnerProduct does not.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/inner_product_layer.cpp

  - id: NET-TABLE
    number: "2.16"
    title: The layer table and its memory
    text: >
      The table has a row for each layer after filtering and splitting, with its bottoms, its tops,
      each top's shape at the moment when that layer was set up, and its parameters' shapes. Memory
      for data is four bytes for each element of each top in the table, in-place ones included.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp

  - id: NET-INPUT
    number: "2.17"
    title: Input, DummyData, MemoryData and Parameter
    layers: [Input, DummyData, MemoryData, Parameter]
    text: >
      Input and DummyData take one shape for all tops or one for each; Input may have none.
      DummyData's older `num`, `channels`, `height` and `width` give four axes, and cannot be mixed
      with `shape`. MemoryData gives (N, C, H, W) and (N), all positive. Parameter's top has the
      shape of its blob.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/input_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/dummy_data_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/memory_data_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/parameter_layer.cpp

  - id: NET-DATA
    number: "2.18"
    title: Layers that read or write files
    layers: [Data, ImageData, WindowData, HDF5Data, HDF5Output]
    text: >
      Data, ImageData, WindowData and HDF5Data put `batch_size` before the shape of a sample, which
      a case supplies in place of the source. `crop_size` replaces the height and width. Labels have
      shape (N), except in HDF5Data, where each top has its own sample shape. HDF5Output takes two
      bottoms and has no top.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/data_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/image_data_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/window_data_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/hdf5_data_layer.cpp
      - BVLC/caffe@eeebdab16:include/caffe/layers/hdf5_output_layer.hpp

  - id: NET-CONV
    number: "2.19"
    title: Convolution and Im2col sizes
    layers: [Convolution, Im2col]
    text: >
      Every axis after `axis` is spatial, and becomes `(in + 2 * pad - extent) / stride + 1`, where
      `extent` is `dilation * (kernel - 1) + 1` and the division truncates towards zero. Convolution
      puts `num_output` on the channel axis. Its weights are (out, in / group, kernel...), with a
      bias of (out) unless `bias_term` is off. Im2col multiplies the channels by the kernel's area.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/conv_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/im2col_layer.cpp

  - id: NET-CONV-FIELDS
    number: "2.20"
    title: Convolution settings
    layers: [Convolution, Deconvolution, Im2col]
    features: [kernel_h, stride_h, pad_h, group]
    text: >
      `kernel_size`, `stride`, `pad` and `dilation` have one entry or one for each spatial axis. The
      `_h` and `_w` forms need two spatial axes and exclude the list; a missing half is 0. Kernels,
      strides and `num_output` are positive, and `group` divides both channel counts. Several
      bottoms must have one shape. A Deconvolution alone loads with a `stride_h` or `stride_w` of 0.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp

  - id: NET-DECONV
    number: "2.21"
    title: Deconvolution sizes
    layers: [Deconvolution]
    text: >
      Each spatial axis becomes `stride * (in - 1) + extent - 2 * pad`. The weights are (in, out /
      group, kernel...). Settings are read as for Convolution.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/deconv_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp

  - id: NET-POOL
    number: "2.22"
    title: Pooling sizes
    layers: [Pooling]
    text: >
      Each of the last two axes becomes `ceil((in + 2 * pad - kernel) / stride) + 1`. Padding on
      either axis turns on a correction for both: a final window that would begin past the image,
      at `in + pad` or later, is left out. Unpadded pooling keeps such a window. `caffe-master`
      rounds down under `round_mode: FLOOR`. Global pooling gives 1 x 1.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/pooling_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/pooling_layer.cpp

  - id: NET-POOL-FIELDS
    number: "2.23"
    title: Pooling settings
    layers: [Pooling]
    features: [kernel_h, stride_h, pad_h, global_pooling]
    text: >
      Pooling takes exactly four axes and a positive kernel, given as one size or as both halves.
      Padding is less than the kernel, and only for MAX and AVE. Global pooling takes no kernel, no
      padding and a stride of 1. Only MAX may have a second top, the mask.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/pooling_layer.cpp
      - BVLC/caffe@eeebdab16:include/caffe/layers/pooling_layer.hpp

  - id: NET-SPP
    number: "2.24"
    title: Spatial pyramid pooling
    layers: [SPP]
    text: >
      A pyramid of height 1 gives (N, C, 1, 1). A higher one flattens and joins one Pooling for each
      level, whose kernel and padding aim at 2^level bins a side, and Pooling's own rules apply to
      each.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/spp_layer.cpp

  - id: NET-INNER-PRODUCT
    number: "2.25"
    title: InnerProduct and Embed
    layers: [InnerProduct, Embed]
    text: >
      InnerProduct keeps the axes before `axis`, folds the rest into K, and appends `num_output`.
      Its weights are (out, K), or (K, out) with `transpose`. Embed appends `num_output` to the
      whole bottom shape, and its weights are (`input_dim`, out). Both have a bias of (out) unless
      it is off.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/inner_product_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/embed_layer.cpp

  - id: NET-ELEMENTWISE
    number: "2.26"
    title: Layers that keep their bottom's shape
    layers: [AbsVal, BNLL, Clip, Dropout, ELU, Exp, Log, Power, PReLU, ReLU, Sigmoid, Softmax,
      Swish, TanH, Threshold]
    text: >
      AbsVal, BNLL, Clip, Dropout, ELU, Exp, Log, Power, PReLU, ReLU, Sigmoid, Softmax, Swish, TanH
      and Threshold keep the shape. Exp and Log need a positive `base`, or -1 for e. Softmax's
      `axis` must exist. PReLU needs two to four axes, and its slope is (C), or a scalar with
      `channel_shared`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/neuron_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/exp_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/log_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/prelu_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/softmax_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/clip_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/swish_layer.cpp

  - id: NET-NORM
    number: "2.27"
    title: BatchNorm, LRN and MVN
    layers: [BatchNorm, LRN, MVN]
    text: >
      BatchNorm keeps the shape, needs two axes or more, and holds (C), (C) and (1). Its `param`
      entries must not learn, though exactly three are repaired by the upgrade. LRN needs four axes
      and an odd `local_size`. MVN takes at most four axes and always gives four, padding the end
      with 1s.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/batch_norm_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/lrn_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/mvn_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/util/upgrade_proto.cpp

  - id: NET-SCALE
    number: "2.28"
    title: Scale and Bias
    layers: [Scale, Bias]
    text: >
      Both keep the shape. The parameter spans `num_axes` axes from `axis`: 0 is a scalar, and -1 is
      all the rest. A second bottom takes its place and must match the axes from `axis`, unless it
      is a scalar. Scale's `bias_term` adds a blob of the same shape as the factor.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/scale_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/bias_layer.cpp

  - id: NET-RESHAPE
    number: "2.29"
    title: Reshape and Flatten
    layers: [Reshape, Flatten]
    text: >
      Reshape replaces `num_axes` axes from `axis`, where a negative `axis` counts from one past the
      end. A 0 copies the bottom's dimension at that place, one -1 is inferred, and the count must
      not change. Flatten folds the axes from `axis` to `end_axis`, both included.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/reshape_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/flatten_layer.cpp

  - id: NET-CONCAT
    number: "2.30"
    title: Concat and Eltwise
    layers: [Concat, Eltwise]
    text: >
      Concat adds up its bottoms' sizes on `axis`, and they must agree on every other. The older
      `concat_dim` excludes `axis`. Eltwise needs two bottoms or more of exactly one shape, since
      nothing broadcasts, and takes either no `coeff` or one for each bottom, and none for a
      product.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/concat_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/eltwise_layer.cpp

  - id: NET-SLICE
    number: "2.31"
    title: Slice, Crop and Tile
    layers: [Slice, Crop, Tile]
    text: >
      Slice cuts `axis` at rising points, one fewer than its tops, or else evenly. Crop takes its
      sizes from the second bottom from `axis` (2 unless given) on, with no offset, one, or one for
      each of those axes, and must stay inside the first. Tile multiplies `axis` by a positive
      `tiles`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/slice_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/crop_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/tile_layer.cpp

  - id: NET-REDUCE
    number: "2.32"
    title: ArgMax and Reduction
    layers: [ArgMax, Reduction]
    text: >
      ArgMax along an `axis` gives that axis the size `top_k`. Otherwise its top is N x 1 x `top_k`,
      or N x 2 x `top_k` under `out_max_val`, and any further axes of the bottom stay with size 1.
      `top_k` is from 1 to the number of candidates. Reduction keeps only the axes before `axis`,
      which is 0 unless given.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/argmax_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/reduction_layer.cpp

  - id: NET-ROUTE
    number: "2.33"
    title: BatchReindex, Filter, Split and Silence
    layers: [BatchReindex, Filter, Split, Silence]
    text: >
      BatchReindex takes its batch size from its second bottom, which has one axis. Filter has a top
      for each bottom but the last, a selector with one value for each item, and keeps the batch
      size at set-up. Split copies its bottom's shape to each top. Silence has no top.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/batch_reindex_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/filter_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/split_layer.cpp
      - BVLC/caffe@eeebdab16:include/caffe/layers/silence_layer.hpp

  - id: NET-LOSS
    number: "2.34"
    title: Loss layers and Accuracy
    layers: [Accuracy, ContrastiveLoss, EuclideanLoss, HingeLoss, InfogainLoss,
      MultinomialLogisticLoss, SigmoidCrossEntropyLoss, SoftmaxWithLoss]
    text: >
      A loss has a scalar top, and its first two bottoms agree on axis 0. Euclidean and sigmoid
      cross-entropy losses need equal counts. SoftmaxWithLoss and InfogainLoss need a label for each
      position, and MultinomialLogisticLoss one for each item. ContrastiveLoss compares two (N, C)
      bottoms. HingeLoss checks nothing more. Accuracy needs only its label count and `top_k` to
      fit.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/euclidean_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/sigmoid_cross_entropy_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/softmax_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/infogain_loss_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/infogain_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/multinomial_logistic_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/contrastive_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp

  - id: NET-RECURRENT
    number: "2.35"
    title: RNN, LSTM and LSTMUnit
    layers: [RNN, LSTM, LSTMUnit]
    text: >
      RNN and LSTM take (T, N, ...), markers of exactly (T, N) and an optional static (N, ...), and
      give (T, N, H). `expose_hidden` adds bottoms and tops of (1, N, H): one each for RNN, and two
      for LSTM. With D and S the sizes of a step and of the static input, LSTM holds (4H, D), (4H),
      (4H, S) if static, and (4H, H). RNN holds (H, D), (H), (H, S) if static, (H, H), (H, H) and
      (H). LSTMUnit takes (1, N, H), (1, N, 4H) and (1, N), and gives two tops of (1, N, H).
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/recurrent_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/lstm_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/rnn_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/lstm_unit_layer.cpp

  - id: NET-SSD-FEATURES
    number: "2.36"
    title: SSD's Permute, Normalize and PriorBox
    layers: [Permute, Normalize, PriorBox]
    text: >
      Permute puts the axes in `order` first, each once, and the others after them in rising order.
      Normalize keeps a shape of two to four axes; its scale is a scalar unless `channel_shared` is
      off, and then (C). PriorBox gives (1, 2, 4 * H * W * n) for any batch, where n is the number
      of distinct ratios (1 included, and inverses under `flip`) times that of `min_size`, plus that
      of `max_size`.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/permute_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/normalize_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/prior_box_layer.cpp

  - id: NET-SSD-DETECTION
    number: "2.37"
    title: SSD's detection, loss and data layers
    layers: [DetectionOutput, DetectionEvaluate, MultiBoxLoss, SmoothL1Loss, AnnotatedData,
      VideoData]
    text: >
      With P priors and K classes, DetectionOutput and MultiBoxLoss need P * K confidences and 4 * P
      locations, or K times as many without `share_location`. DetectionOutput is (1, 1, 1, 7) at
      set-up. DetectionEvaluate gives a row of 5 for each detection and each class but the
      background. MultiBoxLoss and SmoothL1Loss give scalars. AnnotatedData and VideoData put
      `batch_size` before the shape of a sample.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/detection_output_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/multibox_loss_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/detection_evaluate_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/smooth_L1_loss_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/annotated_data_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/video_data_layer.cpp

  - id: NET-FAST-RCNN
    number: "2.38"
    title: Fast R-CNN's ROIPooling, SmoothL1Loss and Dropout
    extension: fast-rcnn
    layers: [ROIPooling, SmoothL1Loss, Dropout]
    text: >
      ROIPooling reads features and R regions, and gives (R, C, `pooled_h`, `pooled_w`); both
      settings must be above 0. SmoothL1Loss takes two bottoms of one shape, or those and two blobs
      of weights that match them on every axis but the first. It gives a scalar, whose loss weight
      is 0 unless the net states one. All three layers count missing trailing axes as 1, and refuse
      five axes.
    sources:
      - rbgirshick/caffe-fast-rcnn@0dcd397b:src/caffe/layers/roi_pooling_layer.cpp
      - rbgirshick/caffe-fast-rcnn@0dcd397b:src/caffe/layers/smooth_L1_loss_layer.cpp
      - rbgirshick/caffe-fast-rcnn@0dcd397b:src/caffe/layers/dropout_layer.cpp

  - id: NET-DEEPLAB
    number: "2.39"
    title: Interp sizes
    extension: deeplab
    layers: [Interp]
    text: >
      `pad_beg` and `pad_end` must be 0 or less. They crop both sides first, and must leave some
      size n. If exactly one factor is written it decides the size: `shrink_factor` gives (n - 1) /
      shrink + 1, rounded down, and `zoom_factor` gives (n - 1) * zoom + 1. Otherwise `height` and
      `width` decide if both are written, and otherwise both factors, shrinking first. With none of
      these the net is refused. The top has four axes.
    sources:
      - hszhao/PSPNet@798bdc90:src/caffe/layers/interp_layer.cpp

  - id: NET-YOLO
    number: "2.40"
    title: darknet2caffe's Upsample and Mish
    extension: yolo
    layers: [Upsample, Mish]
    text: >
      Upsample takes one bottom and multiplies its last two sizes by `scale`, which is 1 unless
      given and may not be negative. Mish keeps its bottom's shape.
    sources:
      - ChenYingpeng/darknet2caffe@f6d9ea33:caffe_layers/upsample_layer/upsample_layer.cpp
      - ChenYingpeng/darknet2caffe@f6d9ea33:caffe_layers/mish_layer/mish_layer.cpp

  - id: NET-SEGNET
    number: "2.41"
    title: SegNet's Upsample and BN
    extension: segnet
    layers: [Upsample, BN]
    text: >
      Upsample takes values and a mask of one shape, with four axes. If `upsample_h` and
      `upsample_w` are both written, they give the size and must be above 1. Otherwise each side is
      multiplied by `scale`, 2 unless given, or by `scale_h` and `scale_w`, which come together and
      without `scale`. A scale must be above 1. `pad_out_h` and `pad_out_w` take 1 off a side, and
      need a scale of 2. BN holds a scale and a shift of (1, C, 1, 1), and its top has four axes.
      With `bn_mode: LEARN` it may have two more tops of (1, C, 1, 1).
    sources:
      - TimoSaemann/caffe-enet@22d356c9:src/caffe/layers/upsample_layer.cpp
      - TimoSaemann/caffe-enet@22d356c9:src/caffe/layers/bn_layer.cpp

  - id: NET-PSPNET
    number: "2.42"
    title: PSPNet's BN
    extension: pspnet
    layers: [BN]
    text: >
      BN keeps a shape of at most four axes. It holds four blobs of (1, C, 1, 1): the slope, the
      bias, the mean and the variance.
    sources:
      - hszhao/PSPNet@798bdc90:src/caffe/layers/bn_layer.cpp

  - id: NET-SHUFFLENET
    number: "2.43"
    title: ShuffleChannel and ConvolutionDepthwise
    extension: shufflenet
    layers: [ShuffleChannel, ConvolutionDepthwise]
    text: >
      ShuffleChannel gives its first bottom's shape, padded to four axes, and refuses `group: 0`.
      ConvolutionDepthwise has one filter for each of the C input channels, whatever `num_output`
      and `group` say: its weights are (C, 1, kernel height, kernel width) and its bias is (C). The
      kernel, the stride and the pad have no default. A whole `_h` and `_w` pair wins over the plain
      field, and half a pair is ignored. The sizes are Convolution's, but a window that does not fit
      is refused.
    sources:
      - farmingyard/ShuffleNet@b9624442:shuffle_channel_layer.cpp
      - BVLC/caffe@327a0194:src/caffe/layers/conv_dw_layer.cpp

  - id: NET-SENET
    number: "2.44"
    title: Axpy sizes
    extension: senet
    layers: [Axpy]
    text: >
      The bottoms are a, x and y. The top, x and y have one shape, of at least two axes. The first
      two sizes of a are those of x, and if a has four axes its last two sizes are 1. Nothing else
      is broadcast.
    sources:
      - hujie-frank/SENet@0262d43d:src/caffe/layers/axpy_layer.cpp

  - id: NET-RFCN
    number: "2.45"
    title: PSROIPooling sizes
    extension: rfcn
    layers: [PSROIPooling]
    text: >
      All three settings are required, and `output_dim` and g = `group_size` must be above 0. The
      features must have `output_dim` * g * g channels. With R regions the top is (R, `output_dim`,
      g, g).
    sources:
      - intel/caffe@44d53638:src/caffe/layers/psroi_pooling_layer.cpp

  - id: NET-MOBILENET
    number: "2.46"
    title: ReLU6 and DepthwiseConvolution
    extension: mobilenet
    layers: [ReLU6, DepthwiseConvolution]
    text: >
      ReLU6 keeps its bottom's shape. DepthwiseConvolution has all of Convolution's settings,
      checks, sizes and parameters.
    sources:
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/relu6_layer.cpp
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/depthwise_conv_layer.cpp

  - id: NET-CEIL-MODE
    number: "2.47"
    title: Pooling with ceil_mode
    extension: ceil-mode
    layers: [Pooling]
    features: [ceil_mode]
    text: >
      `ceil_mode: false` rounds the number of windows down, exactly as `round_mode: FLOOR` does in
      `caffe-master`. It is true unless given.
    sources:
      - BVLC/caffe@b4259a1c:src/caffe/layers/pooling_layer.cpp

  - id: NET-PYTORCH2CAFFE
    number: "2.48"
    title: PytorchToCaffe's Upsample sizes
    extension: pytorch2caffe
    layers: [Upsample]
    text: >
      The converter writes SegNet's fields on a layer with one bottom, and supplies no layer to run
      them. We give that layer SegNet's sizes, and allow a scale or a size of 1.
    sources:
      - xxradon/PytorchToCaffe@7aa8422e:pytorch_to_caffe.py
      - xxradon/PytorchToCaffe@7aa8422e:Caffe/layer_param.py

  - id: NET-NVCAFFE-BN
    number: "2.49"
    title: BatchNorm's five blobs
    extension: nvcaffe-bn
    layers: [BatchNorm]
    text: >
      With `scale_bias: true`, a `scale_filler` or a `bias_filler`, BatchNorm holds a scale and a
      bias of (C) after its three stock blobs. It then takes two axes or at least four, and any
      `param` entries. The extension leaves any other BatchNorm as its base dialect has it.
    sources:
      - NVIDIA/caffe@2d237177:src/caffe/layers/batch_norm_layer.cpp

  - id: NET-WAIFU2X
    number: "2.50"
    title: CropCenter sizes
    extension: waifu2x
    layers: [CropCenter]
    text: >
      `crop_size` is given once for each axis. Each size loses twice its entry, and must stay above
      0.
    sources:
      - lltcggie/caffe@98f9aeaf:src/caffe/layers/crop_center_layer.cpp

  - id: NET-HED
    number: "2.51"
    title: HED's Crop sizes
    extension: hed
    layers: [Crop]
    text: >
      A Crop without `crop_param` has four axes: the first bottom's batch and channels, and the
      second's height and width. Missing axes count as 1. The net is refused unless first bottoms
      lead back from both to one blob, at one scale, and with whole offsets that are not negative.
      The fork has no `crop_param`; here a Crop that has one is stock Crop, and a region that ends
      outside the first bottom is refused.
    sources:
      - s9xie/hed@912632b9:src/caffe/layers/crop_layer.cpp

  - id: NET-FACEBOXES
    number: "2.52"
    title: FaceBoxes' PriorBox sizes
    extension: faceboxes
    layers: [PriorBox]
    text: >
      With exactly three `min_size` entries, each position has 21 priors, and one more for each
      `max_size`. Otherwise the count is SSD's, and so are the refusals.
    sources:
      - sfzhang15/FaceBoxes@8ca1a615:src/caffe/layers/prior_box_layer.cpp

  - id: NET-DARKNET-POOLING
    number: "2.53"
    title: darknet2caffe's Pooling sizes
    extension: darknet-pooling
    layers: [Pooling]
    text: >
      If the kernel's height exceeds the vertical stride by an odd number, both axes have one more
      window than in stock Pooling. That includes global pooling of an even height. With padding, a
      last window that starts past the input is then dropped, and the net is refused if the one
      before it does too.
    sources:
      - ChenYingpeng/darknet2caffe@f6d9ea33:caffe_layers/pooling_layer/pooling_layer.cpp

  - id: NET-PROPOSAL
    number: "2.54"
    title: The sizes of Faster R-CNN's proposal layer
    extension: fast-rcnn
    layers: [Python]
    text: >
      The Python layer `ProposalLayer` of the module `rpn.proposal_layer` reads scores, offsets and
      `im_info`. Whatever they are, set-up gives its regions the shape (1, 5), and its optional
      second top (1, 1, 1, 1).
    sources:
      - rbgirshick/py-faster-rcnn@781a917b:lib/rpn/proposal_layer.py

  - id: NET-CTPN
    number: "2.55"
    title: CTPN's Transpose, Reverse and Lstm
    extension: ctpn
    layers: [Transpose, Reverse, Lstm]
    text: >
      Transpose needs one `dim` for each axis, and size i of its top is size `dim[i]` of its bottom.
      Reverse keeps the shape, and its `axis` may not be negative. Neither runs in place. Lstm turns
      T x N x anything into T x N x H, where H is `num_output`. With I as the product of the axes
      from the third on, its blobs are 4H x I, 4H x H and 4H.
    sources:
      - tianzhi0549/CTPN@f77ec9e7:caffe/src/caffe/layers/transpose_layer.cpp
      - tianzhi0549/CTPN@f77ec9e7:caffe/src/caffe/layers/reverse_layer.cpp
      - tianzhi0549/CTPN@f77ec9e7:caffe/src/caffe/layers/lstm_layer.cpp

  - id: NET-OCR
    number: "2.56"
    title: caffe_ocr's layers
    extension: ocr
    layers: [Transpose, Reverse, Lstm, CTCGreedyDecoder]
    text: >
      Transpose, Reverse and Lstm are shaped as in CTPN, except that Lstm needs a third axis, and I
      is that axis alone. CTCGreedyDecoder turns T x N x C into N x T x 1 x 1. With two bottoms and
      one top, the top is 1 x 2 x 1 x 1.
    sources:
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/transpose_layer.cpp
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/reverse_layer.cpp
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/lstm_layer_Junhyuk.cpp
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/ctc_decoder_layer.cpp

  - id: NET-REFINEDET
    number: "2.57"
    title: RefineDet's DetectionOutput
    extension: refinedet
    layers: [DetectionOutput]
    text: >
      The layer takes three to five bottoms. The first three are checked as in SSD, and the others
      are not checked. Its top is 1 x 1 x 1 x 7 at set-up.
    sources:
      - sfzhang15/RefineDet@52b6fe23:src/caffe/layers/detection_output_layer.cpp

  - id: NET-XILINX
    number: "2.58"
    title: Xilinx's layers
    extension: xilinx
    layers: [BatchNorm, GSTiling, Reorg, DeephiResize]
    text: >
      BatchNorm always has five blobs: four of C values, then one of a single value. With a `stride`
      of s, GSTiling and Reorg turn N x C x H x W into N x (C s s) x H/s x W/s, and `reverse` does
      the opposite. GSTiling refuses sizes that do not divide, and Reorg refuses to run in place.
      DeephiResize takes `new_height` and `new_width`, or else truncates each side times its
      `scale_h` or `scale_w`. It refuses half of either pair.
    sources:
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/batch_norm_layer.cpp
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/gs_tiling_layer.cpp
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/reorg_layer.cpp
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/deephi_resize_layer.cpp

  - id: NET-YOLO-DETECTION
    number: "2.59"
    title: MobileNet-YOLO's detection layers
    extension: yolo-detection
    layers: [YoloDetectionOutput, Yolov3DetectionOutput]
    text: >
      Both need `num_classes` to be written, and have one top, which is 1 x 1 x 1 x 7 at set-up.
      Yolov3DetectionOutput needs `mask_group_num` bottoms. The numbers of channels and the lengths
      of the lists are not checked.
    sources:
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/yolo_detection_output_layer.cpp
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/yolov3_detection_output_layer.cpp

  - id: NET-CAFFE-WINDOWS
    number: "2.60"
    title: The Flip, Insanity and Normalize of caffe-windows
    extension: caffe-windows
    layers: [Flip, Insanity, Normalize]
    text: >
      Flip and Insanity keep the shape. Insanity needs two to four axes and an `ub` above `lb`, and
      neither bound may be 0. Normalize takes at most four axes, and pads its top to four. An
      optional second top is N x 1 x H x W. None of the three has a blob.
    sources:
      - happynear/caffe-windows@967eedf2:src/caffe/layers/flip_layer.cpp
      - happynear/caffe-windows@967eedf2:src/caffe/layers/insanity_layer.cpp
      - happynear/caffe-windows@967eedf2:src/caffe/layers/normalize_layer.cpp

  - id: NET-CRNN
    number: "2.61"
    title: crnn.caffe's ContinuationIndicator
    extension: crnn
    layers: [ContinuationIndicator]
    text: >
      The layer has no bottom. Its top is `time_step` x `batch_size`, and both must be above 0.
    sources:
      - yalecyu/crnn.caffe@0d95ba21:src/caffe/layers/continuation_indicator_layer.cpp

  - id: NET-CTPN-PROPOSAL
    number: "2.62"
    title: CTPN's proposal layer
    extension: ctpn
    layers: [Python]
    text: >
      The Python layer `ProposalLayer` of `layers.text_proposal_layer` has two tops, which are 1 x 4
      and 1 x 1 x 1 x 1 at set-up.
    sources:
      - tianzhi0549/CTPN@f77ec9e7:src/layers/text_proposal_layer.py

  - id: NET-OCR-DENSE-BLOCK
    number: "2.63"
    title: DenseBlock
    extension: ocr
    layers: [DenseBlock]
    text: >
      Each of `numTransition` transitions adds `growthRate` channels. The blobs lie in runs of one
      for each transition: 3 x 3 filters, then scales, biases, means and variances of 1 x C x 1 x 1.
      Under `use_BC` five more runs follow, of 1 x 1 filters with `4 * growthRate` outputs and of
      those outputs' statistics. The last blob has one value. The layer takes no `param` entry.
    sources:
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/DenseBlock_layer.cpp

  - id: NET-SWISH-CLIP
    number: "2.64"
    title: The sizes of Swish and Clip on another base
    extension: swish-clip
    layers: [Swish, Clip]
    text: >
      Each top has its bottom's shape.
    sources:
      - BVLC/caffe@9b891540:src/caffe/layers/swish_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/clip_layer.cpp

  - id: NET-OPENCV
    number: "2.65"
    title: The sizes of OpenCV's own layers
    extension: opencv
    layers: [Proposal, NormalizeBBox, PriorBox, DetectionOutput]
    text: >
      Proposal needs a `ratio` and a `scale`, and gives `post_nms_topn` rows of 5, and optionally as
      many rows of 1. NormalizeBBox is sized as SSD's Normalize. PriorBox needs `variance`; it has a
      prior for each `width` and `height`, or else SSD's priors, and has them all again for a second
      pair of `offset_h` and `offset_w`. DetectionOutput is set up as SSD's.
    sources:
      - opencv/opencv@0587787f:modules/dnn/src/layers/proposal_layer.cpp
      - opencv/opencv@0587787f:modules/dnn/src/layers/prior_box_layer.cpp

layers:
  - id: LAY-INPUTS
    number: "3.1"
    title: Inputs are supplied
    layers: [Input, Data, ImageData, WindowData, HDF5Data, MemoryData]
    text: >
      The tops of Input and data layers are supplied by name, as they are after `transform_param`,
      which is not applied again. An input of another shape than the declared one reshapes every
      layer after it; parameters keep their shapes.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/input_layer.cpp
      - BVLC/caffe@eeebdab16:python/caffe/_caffe.cpp

  - id: LAY-ORDER
    number: "3.2"
    title: Layers run one after another
    features: [include, exclude]
    text: >
      The layers that the phase, stages and level keep run once, in the file's order, in float32.
      Each reads what the layers before it left, and a blob's answer is its value when the last
      layer has run. Fusing or dropping a layer must not change any blob that is asked for.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp

  - id: LAY-SHARING
    number: "3.3"
    title: Layers that share memory
    layers: [Split, Reshape, Flatten, Concat, Slice]
    features: [Split, split, in place]
    text: >
      The tops of Split, Reshape and Flatten, of a Concat with one bottom and of a Slice with one
      top are the bottom's own memory, and so are those of the Splits that Caffe inserts. A layer
      that works in place on any of them changes them all, for later readers and in the answer.
      Every other top is a copy.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/split_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/reshape_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/flatten_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/concat_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/slice_layer.cpp

  - id: LAY-IN-PLACE
    number: "3.4"
    title: In place, three layers read what they have written
    layers: [Eltwise, LRN, Pooling]
    features: [in place]
    text: >
      Most layers give the same values in place. Eltwise first fills its top, with 0 for SUM and
      -FLT_MAX for MAX, so its first bottom is lost. LRN across channels writes its factor over the
      bottom and returns the factor squared. Pooling that keeps its shape reads the cleared top:
      -FLT_MAX for MAX and 0 for AVE.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/eltwise_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/lrn_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/pooling_layer.cpp

  - id: LAY-WEIGHTS
    number: "3.5"
    title: Where parameters come from
    text: >
      Weights go to the layer of their name, and those that name no layer are ignored. They replace
      `blobs` written inside the layer, which replace the fillers. Parameters with one `param` name
      are one memory, first filled by the earliest layer, so weights for either layer serve both.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/net.cpp
      - BVLC/caffe@eeebdab16:include/caffe/layer.hpp

  - id: LAY-FILLERS
    number: "3.6"
    title: Fillers that are not random
    layers: [DummyData]
    text: >
      A parameter without weights keeps its filler's values, and so does a top of DummyData. With no
      filler that is 0, except for Scale's factor (1) and PReLU's slope (0.25). `bilinear` gives a k
      x k kernel the products of `1 - |i / f - c|` along both axes, with `f = ceil(k / 2)`. In
      `caffe-1.0` and `ssd`, `c = (2f - 1 - f mod 2) / 2f`; in `caffe-master`, `c = (k - 1) / 2f`.
    sources:
      - BVLC/caffe@eeebdab16:include/caffe/filler.hpp
      - BVLC/caffe@9b891540:include/caffe/filler.hpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/dummy_data_layer.cpp

  - id: LAY-CONV
    number: "3.7"
    title: Convolution
    layers: [Convolution]
    text: >
      Each output is the sum, over input channels and kernel offsets, of weight times input, plus
      its channel's bias unless `bias_term` is off. The kernel is not flipped. Weights are (outputs,
      inputs, kernel...). Several bottoms each get their own top from the same weights.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/conv_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp

  - id: LAY-CONV-WINDOW
    number: "3.8"
    title: The convolution window
    layers: [Convolution]
    features: [stride, stride_h, pad, pad_h, dilation]
    text: >
      On each spatial axis, output `p` and kernel offset `k` read input `p * stride - pad + k *
      dilation`, and whatever lies outside the input is 0. Lists give the height before the width. A
      kernel that overhangs the padded input by less than a stride still gives one output.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/util/im2col.cpp

  - id: LAY-CONV-GROUP
    number: "3.9"
    title: Groups
    layers: [Convolution]
    features: [group]
    text: >
      With `group: G`, input and output channels are each cut into G runs of neighbours, and a run
      of outputs sees only the matching run of inputs.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp

  - id: LAY-CONV-AXES
    number: "3.10"
    title: Convolution over other axes
    layers: [Convolution]
    features: [axis, force_nd_im2col]
    text: >
      `axis` names the channels. Every axis before it counts samples, and every axis after it is
      spatial, however many there are. `force_nd_im2col` changes no value.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp

  - id: LAY-DECONV
    number: "3.11"
    title: Deconvolution
    layers: [Deconvolution]
    text: >
      Deconvolution is the transpose of Convolution: input `p` adds its value times weight `k` to
      output `p * stride - pad + k * dilation`, where there is one. Weights are (inputs, outputs /
      group, kernel...), and the bias is added once to each output.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/deconv_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/base_conv_layer.cpp

  - id: LAY-IM2COL
    number: "3.12"
    title: Im2col
    layers: [Im2col]
    text: >
      Im2col writes out each convolution window. The top's channels run over the input channel and
      then the kernel offsets, the last axis fastest.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/im2col_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/util/im2col.cpp

  - id: LAY-POOL-WINDOW
    number: "3.13"
    title: The pooling window
    layers: [Pooling]
    text: >
      Window `p` starts at `p * stride - pad`. The count of windows rounds up, or down under
      `caffe-master`'s `round_mode: FLOOR`, and with any padding a last window that starts beyond
      the input is dropped. `global_pooling` takes the whole plane. The stride is 1 unless given.
      STOCHASTIC pooling aborts on the CPU.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/pooling_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/pooling_layer.cpp

  - id: LAY-POOL-MAX
    number: "3.14"
    title: Max pooling
    layers: [Pooling]
    text: >
      MAX, the default, takes the largest value of the window that lies inside the input: padding is
      not 0. It starts from -FLT_MAX and moves only to a greater value, so NaN is passed over and a
      window with no input gives -FLT_MAX.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/pooling_layer.cpp

  - id: LAY-POOL-MASK
    number: "3.15"
    title: The pooling mask
    layers: [Pooling]
    text: >
      A second top holds where each maximum lies in its own plane, as `row * width + column`. The
      first of equal values is taken, and a window in which nothing exceeds -FLT_MAX gives -1.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/pooling_layer.cpp

  - id: LAY-POOL-AVE
    number: "3.16"
    title: Average pooling
    layers: [Pooling]
    features: [pool]
    text: >
      AVE divides a window's sum by its area within the padded input. Padding counts; what overhangs
      the padding does not. A window that starts exactly at the end of an unpadded input has no area
      and gives NaN.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/pooling_layer.cpp

  - id: LAY-SPP
    number: "3.17"
    title: Spatial pyramid pooling
    layers: [SPP]
    text: >
      Level `l`, from 0, pools towards `n = 2^l` bins a side, with kernel and stride `ceil(size /
      n)` and pad `(kernel * n - size + 1) / 2`, rounded down. Each level is flattened, channel by
      channel, and the levels are joined in order.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/spp_layer.cpp

  - id: LAY-LRN-ACROSS
    number: "3.18"
    title: LRN across channels
    layers: [LRN]
    text: >
      `y = x * (k + alpha / local_size * s) ^ -beta`, where `s` sums the squares of the `local_size`
      channels centred on this one, with 0 beyond the ends. The defaults are `local_size` 5, `alpha`
      1, `beta` 0.75 and `k` 1.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/lrn_layer.cpp

  - id: LAY-LRN-WITHIN
    number: "3.19"
    title: LRN within a channel
    layers: [LRN]
    features: [norm_region]
    text: >
      With `WITHIN_CHANNEL`, `y = x * (1 + alpha / local_size^2 * s) ^ -beta`, where `s` sums the
      squares in the square window centred on this value, with 0 beyond the edges. `k` is not used.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/lrn_layer.cpp

  - id: LAY-BATCHNORM
    number: "3.20"
    title: BatchNorm with stored statistics
    layers: [BatchNorm]
    text: >
      `y = (x - mean) / sqrt(variance + eps)` for each channel of axis 1, with no scale or shift of
      its own. The mean and variance are the first two blobs divided by the third, or both 0 if the
      third is 0. `eps` is 1e-5 unless given.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/batch_norm_layer.cpp

  - id: LAY-BATCHNORM-BATCH
    number: "3.21"
    title: BatchNorm with the batch's statistics
    layers: [BatchNorm]
    features: [use_global_stats]
    text: >
      With `use_global_stats: false`, or in the TRAIN phase when it is not given, the mean and
      variance are those of the batch, over every axis but the channels. The variance divides by the
      count, not by one less.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/batch_norm_layer.cpp

  - id: LAY-MVN
    number: "3.22"
    title: MVN
    layers: [MVN]
    text: >
      MVN subtracts the mean of each channel of each sample, or of the whole sample with
      `across_channels`. Unless `normalize_variance` is off, it then divides by `sqrt(variance) +
      eps`: `eps`, 1e-9 unless given, is outside the root.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/mvn_layer.cpp

  - id: LAY-SOFTMAX
    number: "3.23"
    title: Softmax
    layers: [Softmax]
    text: >
      Softmax normalises along `axis` alone, which is 1 unless given, at each position of the other
      axes. The largest score is subtracted first, so no finite score overflows.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/softmax_layer.cpp

  - id: LAY-INNER-PRODUCT
    number: "3.24"
    title: InnerProduct
    layers: [InnerProduct]
    text: >
      The axes from `axis` on are flattened in storage order and multiplied by weights of shape
      (outputs, inputs), or (inputs, outputs) with `transpose`. The bias is added unless `bias_term`
      is off.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/inner_product_layer.cpp

  - id: LAY-EMBED
    number: "3.25"
    title: Embed
    layers: [Embed]
    text: >
      Each value, truncated to an integer, selects that row of the (`input_dim`, `num_output`)
      weights. The bias is added unless `bias_term` is off.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/embed_layer.cpp

  - id: LAY-SCALE
    number: "3.26"
    title: Scale
    layers: [Scale]
    text: >
      The bottom is multiplied by the first parameter, or by a second bottom, whose axes line up
      with the bottom's from `axis` on; a scalar ignores `axis`. With `bias_term`, which is off
      unless given, the last parameter is then added along the same axes.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/scale_layer.cpp

  - id: LAY-BIAS
    number: "3.27"
    title: Bias
    layers: [Bias]
    text: >
      The parameter, or a second bottom, is added with its axes lined up from `axis` on; a scalar
      ignores `axis`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/bias_layer.cpp

  - id: LAY-ELTWISE
    number: "3.28"
    title: Eltwise
    layers: [Eltwise]
    text: >
      SUM, the default, adds all bottoms, each times its `coeff`. PROD multiplies them. MAX takes
      the largest and ignores `coeff`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/eltwise_layer.cpp

  - id: LAY-REDUCTION
    number: "3.29"
    title: Reduction
    layers: [Reduction]
    text: >
      `axis`, 0 unless given, and every axis after it are reduced together to their sum (SUM), sum
      of magnitudes (ASUM), sum of squares (SUMSQ) or mean (MEAN). The result is multiplied by
      `coeff`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/reduction_layer.cpp

  - id: LAY-ARGMAX
    number: "3.30"
    title: ArgMax
    layers: [ArgMax]
    text: >
      ArgMax gives the indices of the `top_k` largest values, best first, and among equal values the
      higher index first, in every dialect. Without `axis` it ranks each flattened sample, and
      `out_max_val` puts the values after the indices. With `axis` it ranks along that axis, and
      `out_max_val` gives the values alone.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/argmax_layer.cpp

  - id: LAY-RELU
    number: "3.31"
    title: ReLU
    layers: [ReLU]
    text: >
      `y = max(x, 0) + negative_slope * min(x, 0)`, for a slope of any size or sign, 0 unless given.
      There is no upper bound, and NaN stays NaN.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/relu_layer.cpp

  - id: LAY-PRELU
    number: "3.32"
    title: PReLU
    layers: [PReLU]
    text: >
      PReLU is ReLU with a learnt slope for each channel of axis 1, or one for all with
      `channel_shared`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/prelu_layer.cpp

  - id: LAY-ELU
    number: "3.33"
    title: ELU
    layers: [ELU]
    text: >
      `y = x` above 0, and otherwise `alpha * (exp(x) - 1)`, with `alpha` 1 unless given.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/elu_layer.cpp

  - id: LAY-CURVES
    number: "3.34"
    title: Sigmoid, TanH, BNLL and AbsVal
    layers: [Sigmoid, TanH, BNLL, AbsVal]
    text: >
      These give `1 / (1 + exp(-x))`, `tanh(x)`, `ln(1 + exp(x))` and `|x|`, and none of them
      overflows for a large `x` of either sign.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/sigmoid_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/tanh_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/bnll_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/absval_layer.cpp

  - id: LAY-POWER
    number: "3.35"
    title: Power
    layers: [Power]
    text: >
      `y = (shift + scale * x) ^ power`. A negative base gives NaN unless the power is whole, and a
      power of 0 gives 1. A shift of 0 is not added, so -0 keeps its sign.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/power_layer.cpp

  - id: LAY-EXP
    number: "3.36"
    title: Exp
    layers: [Exp]
    text: >
      `y = base ^ (shift + scale * x)`. The default `base`, -1, stands for e.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/exp_layer.cpp

  - id: LAY-LOG
    number: "3.37"
    title: Log
    layers: [Log]
    text: >
      `y` is the logarithm to `base` of `shift + scale * x`, with nothing added to keep it finite.
      The default `base`, -1, stands for e.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/log_layer.cpp

  - id: LAY-THRESHOLD
    number: "3.38"
    title: Threshold
    layers: [Threshold]
    text: >
      `y` is 1 where `x` is strictly above `threshold`, 0 unless given, and 0 elsewhere.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/threshold_layer.cpp

  - id: LAY-DROPOUT
    number: "3.39"
    title: Dropout
    layers: [Dropout]
    text: >
      In the TEST phase Dropout copies its bottom, with no scaling, whatever `dropout_ratio` is.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/dropout_layer.cpp

  - id: LAY-CLIP
    number: "3.40"
    title: Clip
    layers: [Clip]
    text: >
      In `caffe-master`, `y = max(min, min(x, max))`, so `min` wins if the bounds cross.
    sources:
      - BVLC/caffe@9b891540:src/caffe/layers/clip_layer.cpp

  - id: LAY-SWISH
    number: "3.41"
    title: Swish
    layers: [Swish]
    text: >
      In `caffe-master`, `y = x / (1 + exp(-beta * x))`, with `beta` 1 unless given.
    sources:
      - BVLC/caffe@9b891540:src/caffe/layers/swish_layer.cpp

  - id: LAY-RESHAPE
    number: "3.42"
    title: Reshape and Flatten
    layers: [Reshape, Flatten]
    text: >
      Both keep the values in storage order, with the last axis changing fastest, and change only
      the shape.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/reshape_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/flatten_layer.cpp

  - id: LAY-CONCAT
    number: "3.43"
    title: Concat
    layers: [Concat]
    text: >
      The bottoms are joined in the order listed, along `axis` or the older `concat_dim`, 1 unless
      given.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/concat_layer.cpp

  - id: LAY-SLICE
    number: "3.44"
    title: Slice
    layers: [Slice]
    text: >
      The bottom is cut along `axis` or the older `slice_dim`, 1 unless given. Each `slice_point` is
      the index at which the next top starts, not a size. With none, the tops are equal runs.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/slice_layer.cpp

  - id: LAY-CROP
    number: "3.45"
    title: Crop
    layers: [Crop]
    text: >
      On `axis`, 2 unless given, and the axes after it, Crop keeps as many values as the second
      bottom has, from `offset` on. One offset serves every cropped axis, and the default is 0, not
      the centre. The second bottom's values play no part.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/crop_layer.cpp

  - id: LAY-TILE
    number: "3.46"
    title: Tile
    layers: [Tile]
    text: >
      The whole of `axis`, 1 unless given, is repeated `tiles` times: a b becomes a b a b.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/tile_layer.cpp

  - id: LAY-REINDEX
    number: "3.47"
    title: BatchReindex
    layers: [BatchReindex]
    text: >
      Sample `i` of the top is the sample of the first bottom that value `i` of the second names. An
      index outside the batch aborts.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/batch_reindex_layer.cpp

  - id: LAY-FILTER
    number: "3.48"
    title: Filter
    layers: [Filter]
    text: >
      The last bottom has a value for each sample. Each other bottom keeps, in order, the samples
      whose value is not 0, and later layers see that smaller batch.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/filter_layer.cpp

  - id: LAY-PARAMETER
    number: "3.49"
    title: Parameter and Silence
    layers: [Parameter, Silence]
    text: >
      Parameter's top is its one parameter blob. Silence reads its bottoms and changes nothing.
    sources:
      - BVLC/caffe@eeebdab16:include/caffe/layers/parameter_layer.hpp
      - BVLC/caffe@eeebdab16:include/caffe/layers/silence_layer.hpp

  - id: LAY-LOSS-DIVISOR
    number: "3.50"
    title: What a loss is divided by
    layers: [SoftmaxWithLoss, SigmoidCrossEntropyLoss, InfogainLoss]
    features: [normalization, normalize]
    text: >
      SoftmaxWithLoss, SigmoidCrossEntropyLoss and InfogainLoss sum over the labels that are not
      `ignore_label`. They divide by the count of those (VALID), of all labels (FULL), of the
      positions before the class axis (BATCH_SIZE; the first axis for SigmoidCrossEntropyLoss) or by
      1 (NONE), and never by less than 1. Where `normalization` is absent, `normalize` chooses VALID
      if true and BATCH_SIZE if false. No loss's top is multiplied by its `loss_weight`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/softmax_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/sigmoid_cross_entropy_loss_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/infogain_loss_layer.cpp

  - id: LAY-SOFTMAX-LOSS
    number: "3.51"
    title: SoftmaxWithLoss
    layers: [SoftmaxWithLoss]
    text: >
      Each label, truncated to an integer, adds `-ln(max(p, FLT_MIN))`, where `p` is its class's
      softmax along `softmax_param`'s `axis`. The default divisor is VALID.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/softmax_loss_layer.cpp

  - id: LAY-SIGMOID-LOSS
    number: "3.52"
    title: SigmoidCrossEntropyLoss
    layers: [SigmoidCrossEntropyLoss]
    text: >
      Each score `x` with target `t` adds `-t * ln(p) - (1 - t) * ln(1 - p)`, where `p` is the
      sigmoid of `x`, without overflow or clamping. A target is truncated only to compare it with
      `ignore_label`. The default divisor is BATCH_SIZE.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/sigmoid_cross_entropy_loss_layer.cpp

  - id: LAY-EUCLIDEAN-LOSS
    number: "3.53"
    title: EuclideanLoss
    layers: [EuclideanLoss]
    text: >
      The sum of squared differences is divided by twice the size of the first axis. `loss_param`
      has no effect.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/euclidean_loss_layer.cpp

  - id: LAY-HINGE-LOSS
    number: "3.54"
    title: HingeLoss
    layers: [HingeLoss]
    text: >
      Each score adds `max(0, 1 - x)` for the true class and `max(0, 1 + x)` for any other, squared
      with `norm: L2`. The sum is divided by the size of the first axis.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/hinge_loss_layer.cpp

  - id: LAY-CONTRASTIVE-LOSS
    number: "3.55"
    title: ContrastiveLoss
    layers: [ContrastiveLoss]
    text: >
      A pair at distance `d` adds `d^2` if its label truncates to anything but 0. Otherwise it adds
      `max(margin - d, 0)^2`, or `max(margin - d^2, 0)` with `legacy_version`. The sum is divided by
      twice the number of pairs, and `margin` is 1 unless given.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/contrastive_loss_layer.cpp

  - id: LAY-MULTINOMIAL-LOSS
    number: "3.56"
    title: MultinomialLogisticLoss
    layers: [MultinomialLogisticLoss]
    text: >
      The bottom is taken as probabilities, as it is. The loss is the mean over samples of
      `-ln(max(p, 1e-20))` for the true class.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/multinomial_logistic_loss_layer.cpp

  - id: LAY-INFOGAIN-LOSS
    number: "3.57"
    title: InfogainLoss
    layers: [InfogainLoss]
    text: >
      A label `t` adds `-H[t, j] * ln(max(p[j], 1e-20))` for every class `j`. In `caffe-1.0` and
      `caffe-master`, `p` is the softmax of the bottom along `axis`, and the default divisor is
      VALID. In `ssd`, `p` is the bottom itself, and the divisor is the size of the first axis.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/infogain_loss_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/layers/infogain_loss_layer.cpp

  - id: LAY-ACCURACY
    number: "3.58"
    title: Accuracy in a net
    layers: [Accuracy]
    text: >
      An Accuracy layer answers as the accuracy suite says, for the blobs that reach it.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/accuracy_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/accuracy_layer.cpp

  - id: LAY-RNN
    number: "3.59"
    title: RNN
    layers: [RNN]
    text: >
      At each step, `h = tanh(W_xh x + b_h + W_hh h)`, and the top is `tanh(W_ho h + b_o)`, not `h`.
      The parameters are in that order.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/rnn_layer.cpp

  - id: LAY-LSTM
    number: "3.60"
    title: LSTM and LSTMUnit
    layers: [LSTM, LSTMUnit]
    text: >
      At each step, `W_xc x + b_c + W_hc h` is cut into four runs, in the order input, forget,
      output, candidate. Then `c = sigmoid(forget) * c + sigmoid(input) * tanh(candidate)`, and the
      top is `h = sigmoid(output) * tanh(c)`. LSTMUnit is one such step, from `c`, the four runs and
      the markers to `c` and `h`.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/lstm_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/lstm_unit_layer.cpp

  - id: LAY-SEQUENCES
    number: "3.61"
    title: Markers, static input and state
    layers: [RNN, LSTM, LSTMUnit]
    text: >
      Time is the first axis and the streams are the second. The state starts at 0, or with
      `expose_hidden` at the last bottoms, `h` before `c`, and then ends in the last tops. Before
      each step the state is multiplied by that stream's marker, so 0 starts a new sequence. A
      static input is added at every step, through weights of its own that come third.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/recurrent_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/lstm_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/rnn_layer.cpp

  - id: LAY-SSD-PERMUTE
    number: "3.62"
    title: SSD's Permute
    layers: [Permute]
    text: >
      Axis i of the top is axis `order[i]` of the bottom. If no axis moves, the top is the bottom's
      memory.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/permute_layer.cpp

  - id: LAY-SSD-NORMALIZE
    number: "3.63"
    title: SSD's Normalize
    layers: [Normalize]
    text: >
      Each value is divided by `sqrt(sum of squares + eps)` and multiplied by its channel's scale,
      which starts at 1. The sum is over the whole sample, or with `across_spatial: false` over the
      channels at one position.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/normalize_layer.cpp

  - id: LAY-SSD-PRIORS
    number: "3.64"
    title: SSD's PriorBox
    layers: [PriorBox]
    text: >
      The first half of the top holds xmin, ymin, xmax and ymax for each row, column and `min_size`,
      divided by the image's size, which `img_size` replaces. The centre is (column + `offset`) *
      step; the default step is the image's size over the map's, not rounded. The boxes are the
      square of side min, the square of side sqrt(min * max), and then min * sqrt(r) by min /
      sqrt(r) for each new ratio r, followed by its inverse under `flip`. `min_size` and `max_size`
      lose their fractions. `clip` keeps corners within 0 and 1. The second half repeats `variance`,
      which is 0.1 unless given.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/prior_box_layer.cpp

  - id: LAY-SSD-DECODING
    number: "3.65"
    title: DetectionOutput decodes boxes
    layers: [DetectionOutput]
    text: >
      Locations are laid out by prior, class and coordinate, and are multiplied by the variances
      unless `variance_encoded_in_target` is set. CORNER, the default, adds them to the prior's
      corners, and CORNER_SIZE first multiplies them by the prior's sides. CENTER_SIZE moves the
      centre by the first two times the sides, and multiplies the sides by the exponentials of the
      last two. Those two codings abort on a prior with no width or height. Boxes are never clipped.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/detection_output_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/util/bbox_util.cpp

  - id: LAY-SSD-SUPPRESSION
    number: "3.66"
    title: DetectionOutput suppresses overlaps
    layers: [DetectionOutput]
    text: >
      For each class but the background, the scores strictly above `confidence_threshold` are
      sorted, with the lower prior first on a tie, and cut to `top_k`. A box is kept if its
      intersection over union with every kept box is at most `nms_threshold`. After each kept box, a
      threshold that is above 0.5 is multiplied by `eta`. Empty and inverted boxes overlap nothing.
      `background_label_id: -1` aborts unless `share_location` is off.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/detection_output_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/util/bbox_util.cpp

  - id: LAY-SSD-ROWS
    number: "3.67"
    title: DetectionOutput's rows
    layers: [DetectionOutput]
    text: >
      Each image keeps its `keep_top_k` best boxes. A tie at that cut goes to the lower label among
      up to 16 candidates, and is unspecified beyond. The top is (1, 1, R, 7), with rows of image,
      label, score and corners, ordered by image, then label, then falling score. If the whole batch
      finds nothing, each image gets one row of its index and six times -1.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/detection_output_layer.cpp

  - id: LAY-SSD-EVALUATE
    number: "3.68"
    title: SSD's DetectionEvaluate
    layers: [DetectionEvaluate]
    text: >
      First comes a row of -1, label, number of objects, -1, -1 for each class but the background.
      Then each detection has a row of image, label, score, true, false, by image and label. Where
      the image has objects of that label, detections go by falling score, and each takes the object
      that it overlaps most. It is true if the overlap is at least `overlap_threshold` and the
      object is not yet taken. With `evaluate_difficult_gt: false`, difficult objects are not
      counted, and a match to one gives 0, 0. With `name_size_file`, boxes are clipped and measured
      in pixels, with one added to each side, and each image that has detections uses the file's
      next line. The reference starts every pass at the first line, where Caffe carries on from the
      pass before.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/detection_evaluate_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/util/bbox_util.cpp

  - id: LAY-SSD-SMOOTH-L1
    number: "3.69"
    title: SSD's SmoothL1Loss
    layers: [SmoothL1Loss]
    text: >
      A difference d costs `d * d / 2` if `|d| < 1`, and `|d| - 1/2` otherwise. The sum is divided
      by the size of the first axis.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/smooth_L1_loss_layer.cpp

  - id: LAY-ROI-POOLING
    number: "3.70"
    title: ROIPooling
    extension: fast-rcnn
    layers: [ROIPooling]
    text: >
      A region is a row of image number, x1, y1, x2, y2; an image outside the batch aborts. Corners
      are multiplied by `spatial_scale`, then rounded with halves away from zero. A side covers
      `max(end - start + 1, 1)` cells. With b = side / bins in float32, bin i runs from `floor(i *
      b)` to `ceil((i + 1) * b)` past the start, and is clipped to the map. An empty bin gives 0,
      and any other bin gives its maximum.
    sources:
      - rbgirshick/caffe-fast-rcnn@0dcd397b:src/caffe/layers/roi_pooling_layer.cpp

  - id: LAY-SCALE-TRAIN
    number: "3.71"
    title: Dropout with scale_train
    extension: fast-rcnn
    layers: [Dropout]
    text: >
      With `scale_train: false`, the TEST phase multiplies by `1 - dropout_ratio`. Otherwise it
      copies.
    sources:
      - rbgirshick/caffe-fast-rcnn@0dcd397b:src/caffe/layers/dropout_layer.cpp

  - id: LAY-RCNN-SMOOTH-L1
    number: "3.72"
    title: Fast R-CNN's SmoothL1Loss
    extension: fast-rcnn
    layers: [SmoothL1Loss]
    text: >
      The fork computes this loss only on the GPU, and this clause follows that code. A difference
      d, times the third bottom, costs `(sigma * d)^2 / 2` if `|d| < 1 / sigma^2`, and `|d| - 1 / (2
      * sigma^2)` otherwise. The costs, times the fourth bottom, are summed and divided by the size
      of the first axis.
    sources:
      - rbgirshick/caffe-fast-rcnn@0dcd397b:src/caffe/layers/smooth_L1_loss_layer.cu

  - id: LAY-INTERP
    number: "3.73"
    title: Interp
    extension: deeplab
    layers: [Interp]
    text: >
      The cropped map is sampled bilinearly with its corners aligned: output i of m samples an input
      of n at `i * (n - 1) / (m - 1)`, or at 0 if m is 1. Shrinking does not smooth.
    sources:
      - hszhao/PSPNet@798bdc90:src/caffe/layers/interp_layer.cpp
      - hszhao/PSPNet@798bdc90:src/caffe/util/interp.cpp

  - id: LAY-YOLO-UPSAMPLE
    number: "3.74"
    title: darknet2caffe's Upsample
    extension: yolo
    layers: [Upsample]
    text: >
      Each value is repeated `scale` times along the last two axes. With fewer than four axes the
      forward pass aborts.
    sources:
      - ChenYingpeng/darknet2caffe@f6d9ea33:caffe_layers/upsample_layer/upsample_layer.cpp

  - id: LAY-MISH
    number: "3.75"
    title: Mish
    extension: yolo
    layers: [Mish]
    text: >
      The top is `x * tanh(log(1 + exp(x)))`, and does not overflow.
    sources:
      - ChenYingpeng/darknet2caffe@f6d9ea33:caffe_layers/mish_layer/mish_layer.cpp

  - id: LAY-UNPOOLING
    number: "3.76"
    title: SegNet's Upsample
    extension: segnet
    layers: [Upsample]
    text: >
      The top starts as zeros. Each mask entry, truncated, is the flat index in the top's plane at
      which its value is written. On a repeated index the last value stays. An index past the plane
      aborts.
    sources:
      - TimoSaemann/caffe-enet@22d356c9:src/caffe/layers/upsample_layer.cpp

  - id: LAY-SEGNET-BN
    number: "3.77"
    title: SegNet's BN
    extension: segnet
    layers: [BN]
    text: >
      `bn_mode: INFERENCE` gives `x * scale + shift`. LEARN, the default, first normalises each
      channel by the batch's own mean and variance, with an eps of 1e-9, even in the TEST phase. Its
      second and third tops are that mean and variance.
    sources:
      - TimoSaemann/caffe-enet@22d356c9:src/caffe/layers/bn_layer.cpp

  - id: LAY-PSPNET-BN
    number: "3.78"
    title: PSPNet's BN
    extension: pspnet
    layers: [BN]
    text: >
      The top is `(x - mean) / sqrt(variance + eps) * slope + bias`. The statistics are the stored
      ones, undivided, in the TEST phase or with `frozen`, and otherwise the batch's own.
    sources:
      - hszhao/PSPNet@798bdc90:src/caffe/layers/bn_layer.cpp

  - id: LAY-SHUFFLE
    number: "3.79"
    title: ShuffleChannel
    extension: shufflenet
    layers: [ShuffleChannel]
    text: >
      With k = C / `group`, channel `i * k + j` moves to `j * group + i`. A group that does not
      divide C aborts. In place, the channels move in rising order, and overwrite some that have yet
      to move.
    sources:
      - farmingyard/ShuffleNet@b9624442:shuffle_channel_layer.cpp

  - id: LAY-CONV-DEPTHWISE
    number: "3.80"
    title: ConvolutionDepthwise
    extension: shufflenet
    layers: [ConvolutionDepthwise]
    text: >
      Each channel is convolved with its own filter, as by a Convolution whose `group` and
      `num_output` are both C.
    sources:
      - BVLC/caffe@327a0194:src/caffe/layers/conv_dw_layer.cpp

  - id: LAY-AXPY
    number: "3.81"
    title: Axpy
    extension: senet
    layers: [Axpy]
    text: >
      The top is `a[n, c] * x + y`, where the factors are the first N * C values of a.
    sources:
      - hujie-frank/SENet@0262d43d:src/caffe/layers/axpy_layer.cpp

  - id: LAY-PSROI-POOLING
    number: "3.82"
    title: PSROIPooling
    extension: rfcn
    layers: [PSROIPooling]
    text: >
      Corners are rounded first, with halves away from zero, and then scaled: start = `round(x1) *
      spatial_scale`, end = `(round(x2) + 1) * spatial_scale`. With b = `max(end - start, 0.1) / g`,
      bin i runs from `floor(i * b + start)` to `ceil((i + 1) * b + start)`, in float32, and is
      clipped to the map. Cell (c, i, j) is the bin's mean in channel `(c * g + i) * g + j`, or 0 if
      the bin is empty.
    sources:
      - intel/caffe@44d53638:src/caffe/layers/psroi_pooling_layer.cpp

  - id: LAY-RELU6
    number: "3.83"
    title: ReLU6
    extension: mobilenet
    layers: [ReLU6]
    text: >
      The top is ReLU with the `negative_slope` of `relu6_param`, and then at most 6. A `relu_param`
      block is ignored.
    sources:
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/relu6_layer.cpp

  - id: LAY-DEPTHWISE-CONV
    number: "3.84"
    title: DepthwiseConvolution
    extension: mobilenet
    layers: [DepthwiseConvolution]
    text: >
      On the CPU this layer is Convolution, so without `group` all channels mix. The fork's GPU code
      agrees only for one undilated filter for each channel.
    sources:
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/depthwise_conv_layer.cpp

  - id: LAY-CEIL-MODE
    number: "3.85"
    title: Pooling with ceil_mode
    extension: ceil-mode
    layers: [Pooling]
    features: [ceil_mode]
    text: >
      `ceil_mode: false` drops the windows that overhang, and changes no other value.
    sources:
      - BVLC/caffe@b4259a1c:src/caffe/layers/pooling_layer.cpp

  - id: LAY-NEAREST
    number: "3.86"
    title: PytorchToCaffe's Upsample
    extension: pytorch2caffe
    layers: [Upsample]
    text: >
      The layer stands for PyTorch's nearest-neighbour resize: output i of m copies input `floor(i *
      n / m)` of n.
    sources:
      - xxradon/PytorchToCaffe@7aa8422e:pytorch_to_caffe.py
      - xxradon/PytorchToCaffe@7aa8422e:Caffe/layer_param.py

  - id: LAY-NVCAFFE-BN
    number: "3.87"
    title: BatchNorm with scale_bias
    extension: nvcaffe-bn
    layers: [BatchNorm]
    text: >
      With five blobs, the top is `(x - mean) / sqrt(variance + eps) * scale + bias`, and eps is at
      least 1e-5. The statistics are the stored ones in the TEST phase, and the batch's own in
      TRAIN. The third blob and `use_global_stats` are not read.
    sources:
      - NVIDIA/caffe@2d237177:src/caffe/layers/batch_norm_layer.cpp

  - id: LAY-CROP-CENTER
    number: "3.88"
    title: CropCenter
    extension: waifu2x
    layers: [CropCenter]
    text: >
      Each axis loses its `crop_size` at both ends.
    sources:
      - lltcggie/caffe@98f9aeaf:src/caffe/layers/crop_center_layer.cpp

  - id: LAY-HED
    number: "3.89"
    title: HED's Crop
    extension: hed
    layers: [Crop]
    text: >
      The crop starts where the second bottom's first position lies in the first bottom. On each
      axis, position `i` of a convolution's or a pooling's top lies at `i * stride + (kernel - 1) /
      2 - pad` in its bottom, and a deconvolution is the inverse. An earlier Crop moves positions by
      its offset, and a layer that keeps its bottom's height and width moves none.
    sources:
      - s9xie/hed@912632b9:src/caffe/layers/crop_layer.cpp

  - id: LAY-FACEBOXES
    number: "3.90"
    title: FaceBoxes' PriorBox
    extension: faceboxes
    layers: [PriorBox]
    text: >
      The square of a `min_size` has the side `min_size - 1`. For 32 it is repeated row by row at
      shifts of -16, -8, 0 and 8 pixels along each axis, and for 64 at -16 and 0. All else is as in
      SSD. Settings that make more or fewer priors than the top has room for are not computed.
    sources:
      - sfzhang15/FaceBoxes@8ca1a615:src/caffe/layers/prior_box_layer.cpp

  - id: LAY-DARKNET-POOLING
    number: "3.91"
    title: darknet2caffe's Pooling
    extension: darknet-pooling
    layers: [Pooling]
    text: >
      The added windows lie at the far edges, and are clipped to the input as every window is. So a
      2x2 maximum with a stride of 1 keeps the size, and its last row and column read only the edge.
    sources:
      - ChenYingpeng/darknet2caffe@f6d9ea33:caffe_layers/pooling_layer/pooling_layer.cpp

  - id: LAY-PROPOSAL
    number: "3.92"
    title: Faster R-CNN's proposal layer
    extension: fast-rcnn
    layers: [Python]
    text: >
      `param_str` gives `feat_stride`, and `scales`, by default 8, 16 and 32. For each ratio r of
      0.5, 1 and 2, and within that for each scale, an anchor is w = round(16 / sqrt(r)) wide and
      round(w * r) high, times the scale. Its centre is 8 plus `feat_stride` times the column or
      row. The second half of the channels has the anchors' scores. An anchor's four offsets move
      its centre by multiples of its sides, and multiply the sides by their exponentials. Corners
      lie half a side from the centre, and are clipped to 0 and to the width or height in `im_info`
      less 1. From here on a side is `far - near + 1`. Boxes with a side below 16 times `im_info`'s
      scale are dropped. Of the best 6,000, each is kept unless it overlaps a better, kept box by
      more than 0.7, and the first 300 are the regions: rows of 0, x1, y1, x2, y2. The second top is
      a column of their scores. These four limits are the defaults of the application's
      configuration for TEST. The order of equal scores is unspecified, and a batch above 1 aborts.
    sources:
      - rbgirshick/py-faster-rcnn@781a917b:lib/rpn/proposal_layer.py
      - rbgirshick/py-faster-rcnn@781a917b:lib/rpn/generate_anchors.py
      - rbgirshick/py-faster-rcnn@781a917b:lib/fast_rcnn/bbox_transform.py
      - rbgirshick/py-faster-rcnn@781a917b:lib/nms/py_cpu_nms.py

# No backend is asked to read data, so these have no suite. tests/testnet/cases.yaml cites them.
  - id: LAY-CTPN-MOVES
    number: "3.93"
    title: CTPN's Transpose and Reverse
    extension: ctpn
    layers: [Transpose, Reverse]
    text: >
      Axis i of Transpose's top is axis `dim[i]` of its bottom. Reverse mirrors its bottom along
      `axis`, which is 0 unless given.
    sources:
      - tianzhi0549/CTPN@f77ec9e7:caffe/src/caffe/layers/transpose_layer.cpp
      - tianzhi0549/CTPN@f77ec9e7:caffe/src/caffe/layers/reverse_layer.cpp

  - id: LAY-CTPN-LSTM
    number: "3.94"
    title: CTPN's Lstm
    extension: ctpn
    layers: [Lstm]
    text: >
      At each step, `Wx x + Wh h + b` is cut into the input, forget and output gates and the
      candidate, in that order. The cell and the output follow as in LSTM, and both start at zero.
      An optional second bottom has a mark for each step, and a mark of 0 clears them. Each stream
      has its own state, as in the GPU code, under which the models were trained. The CPU code
      wrongly gives every stream the first stream's `Wh h`.
    sources:
      - tianzhi0549/CTPN@f77ec9e7:caffe/src/caffe/layers/lstm_layer.cpp
      - tianzhi0549/CTPN@f77ec9e7:caffe/src/caffe/layers/lstm_layer.cu

  - id: LAY-OCR-SEQUENCES
    number: "3.95"
    title: caffe_ocr's Transpose, Reverse and Lstm
    extension: ocr
    layers: [Transpose, Reverse, Lstm]
    text: >
      The three layers compute what CTPN's do. Here too, each stream of an Lstm has its own state,
      as in the GPU code.
    sources:
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/transpose_layer.cpp
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/reverse_layer.cpp
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/lstm_layer_Junhyuk.cpp

  - id: LAY-OCR-DECODER
    number: "3.96"
    title: CTCGreedyDecoder
    extension: ocr
    layers: [CTCGreedyDecoder]
    text: >
      The layer takes the best class at each step, and the lowest on a tie. It drops the blank,
      which is class `blank_index`, or the last class if that is negative. Under
      `ctc_merge_repeated` it also drops a class that was best at the step before. What remains is
      packed to the left and padded with -1. With labels as a second bottom, the top holds one minus
      the mean relative edit distance, and then the share of lines that are wholly right.
    sources:
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/ctc_decoder_layer.cpp

  - id: LAY-REFINEDET
    number: "3.97"
    title: RefineDet's two stages
    extension: refinedet
    layers: [DetectionOutput]
    text: >
      A fourth bottom has two scores for each prior. Where the second is below `objectness_score`,
      the prior's scores become 1 for class 0 and 0 for the others. A fifth bottom is decoded
      against the priors, and the first bottom is then decoded against those boxes, with the same
      `code_type` and variances. All else is as in SSD.
    sources:
      - sfzhang15/RefineDet@52b6fe23:src/caffe/layers/detection_output_layer.cpp
      - sfzhang15/RefineDet@52b6fe23:src/caffe/util/bbox_util.cpp

  - id: LAY-XILINX-BN
    number: "3.98"
    title: Xilinx's BatchNorm
    extension: xilinx
    layers: [BatchNorm]
    text: >
      The blobs are scale, bias, mean and variance, and the fifth is never read. The top is `(x -
      mean) / sqrt(variance + eps) * scale + bias`. As in stock Caffe, `use_global_stats` or else
      the phase chooses between the stored statistics and the batch's own.
    sources:
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/batch_norm_layer.cpp

  - id: LAY-XILINX-TILING
    number: "3.99"
    title: GSTiling and Reorg
    extension: xilinx
    layers: [GSTiling, Reorg]
    text: >
      With a `stride` of s, GSTiling moves `x[c, i s + a, j s + b]` to `y[(a s + b) C + c, i, j]`.
      Under `reverse`, both layers undo that. Plain Reorg is Darknet's shuffle: it reads each
      image's memory as one plane of (C H / s) x (W s), moves that plane as GSTiling does, and reads
      the result in the top's shape.
    sources:
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/gs_tiling_layer.cpp
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/reorg_layer.cpp

  - id: LAY-XILINX-RESIZE
    number: "3.100"
    title: DeephiResize
    extension: xilinx
    layers: [DeephiResize]
    text: >
      Each plane is resized as OpenCV does it, from n to m values on an axis. NEAREST takes input
      `floor(i * (1 / (m / n)))`, worked out in double precision. BILINEAR samples at `(i + 0.5) * n
      / m - 0.5`, clamped to the plane.
    sources:
      - Xilinx/Vitis-AI@7ff40604:models/AI-Model-Zoo/caffe-xilinx/src/caffe/layers/deephi_resize_layer.cpp

  - id: LAY-YOLO-V2
    number: "3.101"
    title: YoloDetectionOutput's candidates
    extension: yolo-detection
    layers: [YoloDetectionOutput]
    text: >
      The first two bottoms are read. Each box n has channels for x, y, w, h, objectness and the
      classes. In row j and column i its centre is `((i + sigmoid(x)) / W, (j + sigmoid(y)) / W)`,
      and its sides are `exp(w) * biases[2n] / W` and `exp(h) * biases[2n + 1] / W`. The best class
      is a candidate if its softmax times `sigmoid(objectness)` is at least `confidence_threshold`.
      Only the first W rows are read, and a map with fewer aborts the pass.
    sources:
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/yolo_detection_output_layer.cpp

  - id: LAY-YOLO-V3
    number: "3.102"
    title: Yolov3DetectionOutput's candidates
    extension: yolo-detection
    layers: [Yolov3DetectionOutput]
    text: >
      Channels and centres are as in YoloDetectionOutput, but y is divided by H. Box n of bottom t
      has the anchor `k = mask[t g + n]`, where g is the number of masks divided by
      `mask_group_num`. Its sides are `exp(w) * biases[2k] / W` and `exp(h) * biases[2k + 1] / H`,
      each divided by `anchors_scale[t]`. Every class whose `sigmoid(class) * sigmoid(objectness)`
      is above `confidence_threshold` is a candidate.
    sources:
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/yolov3_detection_output_layer.cpp
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/util/bbox_util.cpp

  - id: LAY-YOLO-DETECTION-ROWS
    number: "3.103"
    title: Suppression and rows in MobileNet-YOLO
    extension: yolo-detection
    layers: [YoloDetectionOutput, Yolov3DetectionOutput]
    text: >
      The candidates of all maps, classes and images form one list, by falling score. One is dropped
      if its intersection over union with a kept one reaches `nms_threshold`. Each that remains
      gives a row of 0, its class plus 1, its score and its corners, which are not clipped. If none
      remains, each image gets a row of its index and six -1.
    sources:
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/yolo_detection_output_layer.cpp
      - eric612/MobileNet-YOLO@69b4441c:src/caffe/layers/yolov3_detection_output_layer.cpp

  - id: LAY-FLIP
    number: "3.104"
    title: Flip
    extension: caffe-windows
    layers: [Flip]
    text: >
      `flip_width`, which is on by default, mirrors the fourth axis, and `flip_height` mirrors the
      third. An axis that the bottom lacks is left alone.
    sources:
      - happynear/caffe-windows@967eedf2:src/caffe/layers/flip_layer.cpp

  - id: LAY-INSANITY
    number: "3.105"
    title: Insanity
    extension: caffe-windows
    layers: [Insanity]
    text: >
      In the TEST phase, negative values are divided by `(ub - lb) / (ln(abs(ub)) - ln(abs(lb)))`,
      and the others are copied. In TRAIN the divisors are random.
    sources:
      - happynear/caffe-windows@967eedf2:src/caffe/layers/insanity_layer.cpp

  - id: LAY-CAFFE-WINDOWS-NORMALIZE
    number: "3.106"
    title: The Normalize of caffe-windows
    extension: caffe-windows
    layers: [Normalize]
    text: >
      Each position is divided by a norm over its channels. For `L2` that is `sqrt(sum(x^2) +
      1e-6)`, and for `L1` it is `sum(abs(x)) + 1e-6`. Any other `normalize_type` aborts the pass. A
      second top holds the divisors.
    sources:
      - happynear/caffe-windows@967eedf2:src/caffe/layers/normalize_layer.cpp

  - id: LAY-CRNN
    number: "3.107"
    title: ContinuationIndicator
    extension: crnn
    layers: [ContinuationIndicator]
    text: >
      The top is 0 in its first row, and 1 in the others.
    sources:
      - yalecyu/crnn.caffe@0d95ba21:src/caffe/layers/continuation_indicator_layer.cpp

  - id: LAY-CTPN-PROPOSAL
    number: "3.108"
    title: CTPN's text proposals
    extension: ctpn
    layers: [Python]
    text: >
      Each position has ten anchors, `feat_stride` pixels from the next position's. At the first
      they span columns 0 to 15, and rows `7.5 - h // 2` to `7.5 + h // 2`, truncated, for h = 11,
      16, 23, 33, 48, 68, 97, 139, 198 and 283. An anchor's two offsets move its centre by the first
      times its height, and multiply that height by the exponential of the second. The first top has
      every box, by row, column and anchor, clipped to the height and width in the third bottom. The
      second has their scores, from the last ten channels of the first bottom.
    sources:
      - tianzhi0549/CTPN@f77ec9e7:src/layers/text_proposal_layer.py
      - tianzhi0549/CTPN@f77ec9e7:src/anchor.py

  - id: LAY-OCR-DENSE-BLOCK
    number: "3.109"
    title: DenseBlock's transitions
    extension: ocr
    layers: [DenseBlock]
    text: >
      In the TEST phase, each transition normalises all the channels so far, with an eps of 1e-5 and
      statistics divided by the last blob. It scales them, adds the bias, applies ReLU and convolves
      them, and appends the result. Under `use_BC` it does so first with its 1 x 1 filters. The 3 x
      3 convolution is padded by 1, and, unlike Convolution, mirrors each filter on both axes.
    sources:
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/DenseBlock_layer.cpp
      - senlinuc/caffe_ocr@81642f61:src/caffe/layers/DenseBlock_layer.cu

  - id: LAY-SWISH-CLIP
    number: "3.110"
    title: Swish and Clip on another base
    extension: swish-clip
    layers: [Swish, Clip]
    text: >
      Both compute what they do in `caffe-master`.
    sources:
      - BVLC/caffe@9b891540:src/caffe/layers/swish_layer.cpp
      - BVLC/caffe@9b891540:src/caffe/layers/clip_layer.cpp

  - id: LAY-OPENCV-PROPOSAL
    number: "3.111"
    title: OpenCV's Proposal
    extension: opencv
    layers: [Proposal]
    text: >
      As Faster R-CNN's proposal layer, with its settings in `proposal_param` and `base_size` in
      place of 16. But the anchors' sides round halves up, the picture's height and width are
      truncated, `min_size` is ignored, a score must be above 0, and rows of zeros follow the last
      region.
    sources:
      - opencv/opencv@0587787f:modules/dnn/src/layers/proposal_layer.cpp

  - id: LAY-OPENCV-NORMALIZE
    number: "3.112"
    title: OpenCV's NormalizeBBox
    extension: opencv
    layers: [NormalizeBBox]
    text: >
      It computes what SSD's Normalize does, with its settings in `normalize_bbox_param` or
      `norm_param`.
    sources:
      - opencv/opencv@0587787f:modules/dnn/src/layers/normalize_bbox_layer.cpp

  - id: LAY-OPENCV-PRIORS
    number: "3.113"
    title: OpenCV's PriorBox
    extension: opencv
    layers: [PriorBox]
    text: >
      As SSD's, but sizes keep their fractions, `clip` is true unless given, and `img_size`, `img_h`
      and `img_w` are ignored. `width` and `height` give the priors' sides directly. With `offset_h`
      and `offset_w`, each prior stands at each pair of offsets before the next prior comes.
    sources:
      - opencv/opencv@0587787f:modules/dnn/src/layers/prior_box_layer.cpp

  - id: LAY-OPENCV-DETECTIONS
    number: "3.114"
    title: OpenCV's DetectionOutput
    extension: opencv
    layers: [DetectionOutput]
    text: >
      As SSD's, but `nms_threshold` and `top_k` may stand outside `nms_param`, `eta` is ignored, and
      `confidence_threshold` is 0 unless given. With `normalized_bbox: false`, a prior's sides in
      CENTER_SIZE, and all sides in an overlap, are `far - near + 1`. `clip` holds the corners
      within 0 and 1 before suppression, or in pixels within the fourth bottom's width and height
      less 1. The rows of zeros with which OpenCV fills its top up to `keep_top_k` are no
      detections, and are left out.
      OpenCV orders the rows by score where `keep_top_k` cuts them; here they keep SSD's order.
    sources:
      - opencv/opencv@0587787f:modules/dnn/src/layers/detection_output_layer.cpp

data:
  - id: DATA-ORDER
    number: "4.1"
    title: A database is read in key order, round and round
    layers: [Data]
    text: >
      `backend` says whether `source` is an LMDB or a LevelDB, and the other kind is refused.
      Records come in the byte order of their keys, so the key `10` precedes `2`. After the last
      record Caffe goes on with the first, even within a batch. A relative path starts from the
      working directory.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/data_layer.cpp

  - id: DATA-RECORD
    number: "4.2"
    title: Bytes and floats
    layers: [Data]
    text: >
      A record is a Datum of C x H x W values and a label. The values are its `data`, as unsigned
      bytes, or its `float_data` if it has no bytes. The first record of each batch sets that
      batch's shape, and a record whose shape differs after the crop is refused.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/data_transformer.cpp

  - id: DATA-DECODE
    number: "4.3"
    title: Encoded records
    layers: [Data]
    text: >
      An encoded record is decoded by OpenCV with the channels that it has, in the order blue,
      green, red and alpha. It must have 8 bits a channel. `force_color` gives three channels and
      `force_gray` gives one, both of 8 bits; the two together are refused. Neither affects a
      record that is not encoded.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/data_transformer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/util/io.cpp

  - id: DATA-TRANSFORM
    number: "4.4"
    title: The mean is subtracted before scaling
    layers: [Data, ImageData]
    text: >
      Each value becomes `(value - mean) * scale`, in float32. `mean_value` is given once for all
      channels, or once for each; any other count is refused at the first batch.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/data_transformer.cpp

  - id: DATA-CROP
    number: "4.5"
    title: The centre crop
    layers: [Data, ImageData]
    text: >
      In the TEST phase, `crop_size` keeps the square that starts at `(H - crop_size) / 2` and
      `(W - crop_size) / 2`, both rounded down. A sample that is smaller than the crop is refused.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/data_transformer.cpp

  - id: DATA-MEAN-FILE
    number: "4.6"
    title: A mean file has the size before the crop
    layers: [Data, ImageData]
    text: >
      `mean_file` is one blob of 1 x C x H x W, which must match each sample before the crop, and is
      cropped with the sample. A blob of three axes is read as C x H x W x 1, so it does not match.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/data_transformer.cpp

  - id: DATA-LIST
    number: "4.7"
    title: The lines of an image list
    layers: [ImageData]
    text: >
      Each line is cut at its last space. The part before is appended to `root_folder`, with no
      separator. The part after is read by C's `atoi`, so `2.9` is the label 2 and `cat` is 0. A
      line without a space is both the path and the label. A tab does not separate, and a blank
      line or a trailing space makes a path that cannot be loaded.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/image_data_layer.cpp

  - id: DATA-IMAGES
    number: "4.8"
    title: Images are decoded, resized and then transformed
    layers: [ImageData]
    text: >
      OpenCV decodes each image as blue, green and red, or as grey with `is_color: false`. With
      `new_height` and `new_width` it resizes the image bilinearly, in 8 bits, before the transform.
      With OpenCV 4.2, a JPEG is turned as its EXIF data says only if that is its first APP1 segment,
      and a PNG or a WebP is never turned. A JPEG file that ends early is decoded as far as it goes.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/image_data_layer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/util/io.cpp

  - id: DATA-HDF5
    number: "4.9"
    title: HDF5 files
    layers: [HDF5Data]
    text: >
      `source` lists files, separated by any white space. Each top takes the rows of the data set
      of its name, converted to float32, file after file; a batch may span files. Within a file, all
      tops must have the same number of rows. A data set must hold integers or floats: Caffe aborts
      on an enum, which is also how h5py stores booleans, and on a filter that its library lacks.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/hdf5_data_layer.cpp

  - id: DATA-RANDOM
    number: "4.10"
    title: What is random
    layers: [Data, ImageData, HDF5Data]
    text: >
      `mirror` flips each sample at random in both phases, and `shuffle` reorders the samples.
      ImageData's `rand_skip` starts at a random sample below that number, so 1 skips nothing. The
      Data layer ignores its own `rand_skip`. What is random is unspecified.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/data_transformer.cpp
      - BVLC/caffe@eeebdab16:src/caffe/layers/image_data_layer.cpp

  - id: DATA-STATE
    number: "4.11"
    title: Recurrent state passes from batch to batch
    layers: [RNN, LSTM]
    text: >
      Without `expose_hidden`, each batch starts from the state in which the batch before it ended.
      So a sequence whose first marker in a batch is not 0 continues across batches.
    sources:
      - BVLC/caffe@eeebdab16:src/caffe/layers/recurrent_layer.cpp

  - id: DATA-ANNOTATED
    number: "4.12"
    title: SSD's AnnotatedData gives a row for each object
    layers: [AnnotatedData]
    text: >
      Records are read as by Data, and each is an AnnotatedDatum: a Datum, and its objects in groups
      by label. The second top is 1 x 1 x N x 8, with a row for each object of the batch: the
      sample's number in the batch, the label, the instance, xmin, ymin, xmax and ymax as shares of
      the picture, and 1 if the object is difficult. A batch with no object has one row of -1. If
      neither the layer nor the first record states a type, the second top holds the Datums' labels.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/annotated_data_layer.cpp

  - id: DATA-RESIZE
    number: "4.13"
    title: SSD's resizing
    layers: [AnnotatedData, Data, ImageData]
    text: >
      `resize_param` resizes a decoded picture in 8 bits, before the crop and the mean, and
      bilinearly unless `interp_mode` says otherwise. A record that is not encoded is never resized.
      WARP gives `height` x `width`. FIT_SMALL_SIZE keeps the aspect ratio and covers that size.
      FIT_LARGE_SIZE_AND_PAD keeps it, fits within that size, and is centred by `pad_mode` and
      `pad_value`, with an odd pixel of padding at the bottom or the right. The picture's sides are
      rounded down, and the boxes are moved as if they were not. With FIT_SMALL_SIZE,
      `height_scale` and `width_scale` give the boxes in shares of that size.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/util/im_transforms.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/data_transformer.cpp

  - id: DATA-BOXES
    number: "4.14"
    title: Boxes are cut to the picture
    layers: [AnnotatedData]
    text: >
      Boxes become shares of what the centre crop keeps, which is `crop_size` or else `crop_h` x
      `crop_w`, and are clipped to [0, 1]. An object whose box is then empty or inverted is dropped,
      even without a crop. `emit_constraint` also drops an object whose centre is outside the crop
      (CENTER), or of whose area no more than `emit_overlap` is inside it (MIN_OVERLAP).
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/data_transformer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/util/bbox_util.cpp

  - id: DATA-AP-POOL
    number: "4.15"
    title: The mean average precision pools all batches
    layers: [DetectionEvaluate]
    text: >
      The solver adds up each label's objects over the batches, and pools its rows, without those
      that are neither true nor false. They are ranked by falling score, and equal scores keep their
      order of arrival. The mean is over every class but the background, and a class with no object
      or no detection counts as 0. If no class has a detection, there is no mean.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/solver.cpp

  - id: DATA-AP-VERSIONS
    number: "4.16"
    title: The three versions of average precision
    layers: [DetectionEvaluate]
    text: >
      Precision and recall are taken after each ranked detection, in float32. Integral, the default
      `ap_version`, adds up the precision times each rise in recall. MaxIntegral first raises each
      precision to the highest at or after it. 11point is the mean of the highest precision at a
      recall of at least 0, 0.1 and so on up to 1. Those tenths are float64, so recalls of exactly
      7/10 and 9/10 fall short of their points.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/util/bbox_util.cpp

  - id: DATA-AP-SIZES
    number: "4.17"
    title: The pictures' sizes pass from batch to batch
    layers: [DetectionEvaluate]
    text: >
      Each batch goes on in `name_size_file` where the one before it stopped, and the first line
      follows the last. A line is used up only by an image that has a row among the detections, so
      an image without one shifts the sizes of all later images.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/detection_evaluate_layer.cpp

  - id: DATA-SAMPLER
    number: "4.18"
    title: An empty sampler compresses the picture again
    layers: [AnnotatedData]
    text: >
      `batch_sampler` acts in the TEST phase too, and the fork's scripts give every test net an
      empty one. That crops the whole picture, cuts the boxes to it, and stores an encoded picture
      as a JPEG of OpenCV's default quality, 95, before `transform_param` is applied. A sampler
      that crops less is random, and so unspecified.
    sources:
      - weiliu89/caffe@4817bf8b:src/caffe/layers/annotated_data_layer.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/util/sampler.cpp
      - weiliu89/caffe@4817bf8b:src/caffe/data_transformer.cpp
