# Cases for the clauses on data. The sets are those of sets.py, and each net's outputs are its tops.
# `python -m tests.testnet.record` writes what the real `caffe test` prints to recorded.json.
# Where Caffe aborts, `error` is part of our message. The batch size is 3, for 4 iterations.

lmdb-wraps-within-a-batch: {clause: DATA-ORDER, Data: raw}
lmdb-keys-sort-as-bytes: {clause: DATA-ORDER, Data: keys}
leveldb: {clause: DATA-ORDER, Data: leveldb, backend: LEVELDB}
backend-is-not-detected: {clause: DATA-ORDER, Data: raw, backend: LEVELDB, error: "backend: LMDB"}
rand-skip-is-ignored-by-data: {clause: DATA-RANDOM, Data: raw, settings: "rand_skip: 5"}
rand-skip-of-1-skips-nothing:
  {clause: DATA-RANDOM, ImageData: list.txt, settings: "rand_skip: 1", transform: "crop_size: 2"}

floats: {clause: DATA-RECORD, Data: floats}
bytes-win-over-floats: {clause: DATA-RECORD, Data: both}
sizes-differ-in-a-batch: {clause: DATA-RECORD, Data: mixed, error: "record 1 (key `00000001`)"}
sizes-differ-and-are-cropped: {clause: DATA-RECORD, Data: mixed, transform: "crop_size: 3"}

encoded-is-bgr: {clause: DATA-DECODE, Data: encoded}
encoded-grey-stays-grey: {clause: DATA-DECODE, Data: encoded-grey}
encoded-keeps-alpha: {clause: DATA-DECODE, Data: encoded-alpha}
force-color: {clause: DATA-DECODE, Data: encoded-grey, transform: "force_color: true"}
force-color-drops-alpha: {clause: DATA-DECODE, Data: encoded-alpha, transform: "force_color: true"}
force-gray: {clause: DATA-DECODE, Data: encoded, transform: "force_gray: true"}
force-gray-on-raw-does-nothing: {clause: DATA-DECODE, Data: raw, transform: "force_gray: true"}
force-both:
  {clause: DATA-DECODE, Data: encoded, transform: "force_gray: true force_color: true", error: force_gray}
sixteen-bits: {clause: DATA-DECODE, Data: encoded-deep, error: "only 8 bits"}
sixteen-bits-forced: {clause: DATA-DECODE, Data: encoded-deep, transform: "force_gray: true"}

scale-follows-the-mean: {clause: DATA-TRANSFORM, Data: raw, transform: "scale: 0.017 mean_value: 99.5"}
mean-for-each-channel: {clause: DATA-TRANSFORM, Data: floats, transform: "mean_value: [1, 20, 300]"}
two-means-for-three-channels:
  {clause: DATA-TRANSFORM, Data: raw, transform: "mean_value: [1, 2]", error: "2 mean values"}
centre-crop-rounds-down: {clause: DATA-CROP, Data: encoded-mixed, transform: "crop_size: 2"}
crop-larger-than-a-later-sample:
  {clause: DATA-CROP, Data: mixed, transform: "crop_size: 5", error: "too small to crop 5x5"}
mean-file-is-cropped-too:
  {clause: DATA-MEAN-FILE, Data: raw, transform: "mean_file: 'mean.binaryproto' crop_size: 2 scale: 3"}
mean-file-with-a-shape:
  {clause: DATA-MEAN-FILE, Data: encoded, transform: "mean_file: 'shaped.binaryproto'"}
mean-file-of-three-axes:
  {clause: DATA-MEAN-FILE, Data: raw, transform: "mean_file: 'three-axes.binaryproto'", error: "5x4x1"}
mean-file-of-the-crops-size:
  clause: DATA-MEAN-FILE
  Data: raw
  transform: "mean_file: 'cropped.binaryproto' crop_size: 2"
  error: "the mean is 3x2x2, and the sample before cropping is 3x5x4"

images-are-resized: {clause: DATA-IMAGES, ImageData: list.txt, settings: "new_height: 3 new_width: 6"}
images-in-grey:
  {clause: DATA-IMAGES, ImageData: list.txt, settings: "is_color: false", transform: "crop_size: 4"}
images-with-a-mean-file:
  clause: DATA-IMAGES
  ImageData: windows.txt
  settings: "new_height: 5 new_width: 4"
  transform: "mean_file: 'mean.binaryproto' crop_size: 3"
labels-are-read-by-atoi: {clause: DATA-LIST, ImageData: odd-labels.txt, transform: "crop_size: 1"}
a-blank-line: {clause: DATA-LIST, ImageData: blank.txt, error: "blank.txt:2: the line is blank"}
a-tab: {clause: DATA-LIST, ImageData: tabs.txt, error: "needs one space"}
a-trailing-space: {clause: DATA-LIST, ImageData: trailing.txt, error: "extra spaces"}

hdf5-files-in-order: {clause: DATA-HDF5, HDF5Data: hdf5.txt}
hdf5-rows-differ: {clause: DATA-HDF5, HDF5Data: short.txt, error: "short.h5: `label` has 5 rows"}

lstm-keeps-its-state: {clause: DATA-STATE, HDF5Data: sequence.txt, recurrent: LSTM}
rnn-keeps-its-state: {clause: DATA-STATE, HDF5Data: sequence.txt, recurrent: RNN}
