# yaml-language-server: $schema=../schema.json
# Layers that bring data in, or write it out.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [sources]
cases:
  - id: nets/sources/input-one-shape-for-all
    why: One shape serves every top of an Input.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } } }
    expect:
      layers:
        - [data, Input, [], {a: [2, 3], b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/sources/input-without-shape
    why: An Input with no shape has a top with no axes.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "Input" top: "x" }
    expect:
      layers:
        - [data, Input, [], {x: []}]
    recorded: [caffe-1.0]

  - id: nets/sources/input-two-shapes-for-three
    why: The last shape is not repeated for the remaining tops.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "Input" top: "a" top: "b" top: "c"
              input_param { shape { dim: 2 } shape { dim: 3 } } }
    expect: {rejected: two shapes for three tops}
    recorded: [caffe-1.0]

  - id: nets/sources/dummy-shapes
    why: DummyData takes a shape for each top.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "DummyData" top: "a" top: "b"
              dummy_data_param { shape { dim: 2 dim: 3 dim: 4 } shape { dim: 2 } } }
    expect:
      layers:
        - [data, DummyData, [], {a: [2, 3, 4], b: [2]}]
    recorded: [caffe-1.0]

  - id: nets/sources/dummy-older-fields
    why: Each older field has one value for all tops or one for each.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "DummyData" top: "a" top: "b"
              dummy_data_param { num: 2 channels: 3 channels: 1 height: 4 width: 5 } }
    expect:
      layers:
        - [data, DummyData, [], {a: [2, 3, 4, 5], b: [2, 1, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/sources/dummy-mixed-fields
    why: shape cannot be mixed with the older fields.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "DummyData" top: "a"
              dummy_data_param { num: 2 shape { dim: 2 } } }
    expect: {rejected: it has both shape and num}
    recorded: [caffe-1.0]

  - id: nets/sources/dummy-missing-field
    why: An older field that is left out is not 1.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "DummyData" top: "a" dummy_data_param { num: 2 channels: 3 } }
    expect: {rejected: height and width are missing}
    recorded: [caffe-1.0]

  - id: nets/sources/dummy-filler-count
    why: DummyData takes no filler, one, or one for each top.
    clauses: [NET-INPUT, NET-FILLER]
    prototxt: |
      layer { name: "data" type: "DummyData" top: "a" top: "b" top: "c"
              dummy_data_param { shape { dim: 2 } data_filler { } data_filler { } } }
    expect: {rejected: two fillers for three tops}
    recorded: [caffe-1.0]

  - id: nets/sources/memory-data
    why: MemoryData has its shapes in the file, and a label of one axis.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "MemoryData" top: "x" top: "label"
              memory_data_param { batch_size: 2 channels: 3 height: 4 width: 5 } }
    expect:
      layers:
        - [data, MemoryData, [], {x: [2, 3, 4, 5], label: [2]}]
    recorded: [caffe-1.0]

  - id: nets/sources/memory-data-missing-size
    why: MemoryData needs all four sizes.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "MemoryData" top: "x" top: "label"
              memory_data_param { batch_size: 2 channels: 3 } }
    expect: {rejected: height and width are 0}
    recorded: [caffe-1.0]

  - id: nets/sources/memory-data-one-top
    why: MemoryData always has a label top.
    clauses: [NET-INPUT, NET-BLOB-COUNT]
    prototxt: |
      layer { name: "data" type: "MemoryData" top: "x"
              memory_data_param { batch_size: 2 channels: 3 height: 4 width: 5 } }
    expect: {rejected: MemoryData makes two tops}
    recorded: [caffe-1.0]

  - id: nets/sources/parameter
    why: A Parameter layer holds a blob of the shape of its top.
    clauses: [NET-INPUT]
    prototxt: |
      layer { name: "data" type: "Parameter" top: "w" parameter_param { shape { dim: 3 dim: 4 } } }
    expect:
      layers:
        - [data, Parameter, [], {w: [3, 4]}, [[3, 4]]]
    recorded: [caffe-1.0]

  - id: nets/sources/data
    why: Data gives labels of shape (N), and not N x 1 x 1 x 1.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "Data" top: "x" top: "label"
              data_param { source: "db" batch_size: 4 } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, Data, [], {x: [4, 3, 8, 10], label: [4]}]
    recorded: [caffe-1.0]

  - id: nets/sources/data-without-label
    why: The label top of Data is optional.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "Data" top: "x" data_param { source: "db" batch_size: 4 } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, Data, [], {x: [4, 3, 8, 10]}]
    recorded: [caffe-1.0]

  - id: nets/sources/data-cropped
    why: A crop makes the sample square, in TEST too.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "Data" top: "x" top: "label" transform_param { crop_size: 6 }
              data_param { source: "db" batch_size: 4 } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, Data, [], {x: [4, 3, 6, 6], label: [4]}]
    recorded: [caffe-1.0]

  - id: nets/sources/image-data
    why: With is_color false, ImageData turns a colour image into one channel.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "ImageData" top: "x" top: "label" image_data_param {
                source: "list.txt" batch_size: 2 new_height: 6 new_width: 7 is_color: false } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, ImageData, [], {x: [2, 1, 6, 7], label: [2]}]
    recorded: [caffe-1.0]

  - id: nets/sources/image-data-resized
    why: new_height and new_width take the place of the image's own size.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "ImageData" top: "x" top: "label" image_data_param {
                source: "list.txt" batch_size: 2 new_height: 5 new_width: 12 } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, ImageData, [], {x: [2, 3, 5, 12], label: [2]}]
    recorded: [caffe-1.0]

  - id: nets/sources/image-data-cropped
    why: The crop comes after the resize, so it may exceed the image's own size.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "ImageData" top: "x" top: "label"
              transform_param { crop_size: 11 }
              image_data_param { source: "list.txt" new_height: 12 new_width: 14 } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, ImageData, [], {x: [1, 3, 11, 11], label: [1]}]
    recorded: [caffe-1.0]

  - id: nets/sources/image-data-default-batch
    why: ImageData has a batch of 1 unless told otherwise.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "ImageData" top: "x" top: "label"
              image_data_param { source: "list.txt" } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, ImageData, [], {x: [1, 3, 8, 10], label: [1]}]
    recorded: [caffe-1.0]

  - id: nets/sources/window-data
    why: WindowData warps every window to crop_size.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "WindowData" top: "x" top: "label"
              transform_param { crop_size: 5 }
              window_data_param { source: "windows.txt" batch_size: 4 } }
    data_shapes: {data: [3, 8, 10]}
    expect:
      layers:
        - [data, WindowData, [], {x: [4, 3, 5, 5], label: [4]}]
    recorded: [caffe-1.0]

  - id: nets/sources/hdf5-data
    why: Each top of HDF5Data has its own sample shape, labels included.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "data" type: "HDF5Data" top: "x" top: "label" top: "weight"
              hdf5_data_param { source: "list.txt" batch_size: 4 } }
    data_shapes: {data: {x: [2, 3, 4, 5], label: [1], weight: []}}
    expect:
      layers:
        - [data, HDF5Data, [], {x: [4, 2, 3, 4, 5], label: [4, 1], weight: [4]}]
    recorded: [caffe-1.0]

  - id: nets/sources/hdf5-output
    why: HDF5Output reads two blobs and makes none.
    clauses: [NET-DATA]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 } } }
      layer { name: "hdf5output" type: "HDF5Output" bottom: "a" bottom: "b"
              hdf5_output_param { file_name: "out.h5" } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3], b: [2]}]
        - [hdf5output, HDF5Output, [a, b], {}]
    recorded: [caffe-1.0]

  - id: nets/sources/hdf5-output-one-bottom
    why: HDF5Output needs its labels.
    clauses: [NET-DATA, NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "hdf5output" type: "HDF5Output" bottom: "x"
              hdf5_output_param { file_name: "out.h5" } }
    expect: {rejected: HDF5Output takes two bottoms}
    recorded: [caffe-1.0]
