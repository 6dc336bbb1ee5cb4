"""Which forks' layers a backend has, from one small net for each extension."""

import numpy as np

from caffe_conformance.harness.backends.session import Session
from caffe_conformance.net.requests import layer_table
from caffe_conformance.probes.identify.nets import top_shape
from caffe_conformance.spec.contract import ForwardRequest, Shape, ShapesRequest, Suite

_MAP, _POINT = (1, 1, 5, 5), (1, 2, 1, 1)
_AGAIN = 'bottom: "x"'
# By extension: the shape of `x`, and a layer that only that extension takes, or sizes in this way.
PROBES: dict[str, tuple[Shape, str]] = {
    "ceil-mode": (
        _MAP,
        'type: "Pooling" pooling_param { kernel_size: 2 stride: 2 ceil_mode: false }',
    ),
    "darknet-pooling": (_MAP, 'type: "Pooling" pooling_param { kernel_size: 2 stride: 1 }'),
    "deeplab": (_MAP, 'type: "Interp" interp_param { zoom_factor: 2 }'),
    "faceboxes": (_MAP, f'type: "PriorBox" {_AGAIN} prior_box_param {{ min_size: [32, 64, 128] }}'),
    "fast-rcnn": (
        _MAP,
        f'type: "ROIPooling" {_AGAIN} roi_pooling_param {{ pooled_h: 2 pooled_w: 2 }}',
    ),
    "hed": ((1, 2), f'type: "Crop" {_AGAIN}'),
    "mobilenet": (_MAP, 'type: "ReLU6"'),
    "nvcaffe-bn": (_MAP, 'type: "BatchNorm" batch_norm_param { scale_bias: true }'),
    "pspnet": (_MAP, 'type: "BN" bn_param { frozen: true }'),
    "pytorch2caffe": (_MAP, 'type: "Upsample" upsample_param { upsample_h: 7 upsample_w: 9 }'),
    "rfcn": (
        _MAP,
        f'type: "PSROIPooling" {_AGAIN} '
        "psroi_pooling_param { spatial_scale: 1 output_dim: 1 group_size: 1 }",
    ),
    "segnet": (_MAP, f'type: "Upsample" {_AGAIN}'),
    "senet": (_POINT, f'type: "Axpy" {_AGAIN} {_AGAIN}'),
    "shufflenet": (_POINT, 'type: "ShuffleChannel" shuffle_channel_param { group: 2 }'),
    "waifu2x": (_MAP, 'type: "CropCenter" crop_center_param { crop_size: [0, 0, 1, 2] }'),
    "yolo": (_MAP, 'type: "Upsample"'),
}


def has_extension(session: Session, base: str, extension: str) -> bool:
    """Whether the backend loads the extension's probe, and gives its top the right shape."""
    shape, layer = PROBES[extension]
    sizes = " ".join(f"dim: {size}" for size in shape)
    prototxt = f'input: "x" input_shape {{ {sizes} }}\n'
    prototxt += f'layer {{ name: "y" bottom: "x" top: "y" {layer} }}\n'
    asked = net = ShapesRequest(prototxt=prototxt, dialect=f"{base}+{extension}")
    if Suite.NETS not in session.info.suites:
        if Suite.LAYERS not in session.info.suites:
            return False
        inputs = {"x": np.zeros(shape, np.float32)}
        asked = ForwardRequest(
            prototxt=prototxt, dialect=net.dialect, inputs=inputs, outputs=("y",)
        )
    answer = session.ask(asked).answer
    return answer is not None and top_shape(answer) == top_shape(layer_table(net))
