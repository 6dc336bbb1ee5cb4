"""Small sets for detectors: the fork's database, and pictures with Pascal VOC's files."""

from pathlib import Path

import yaml

from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.dialects import SSD
from tests.testnet.sets import Datum, png

DETECTION_CASES = yaml.safe_load(Path(__file__).with_name("detection_cases.yaml").read_text())
AnnotatedDatum = message_class("AnnotatedDatum", SSD)


def annotated(image, objects):
    """Each object is a label, four corners as shares, and perhaps 1 for difficult."""
    height, width = image.shape[:2]
    stored = Datum(data=png(image), encoded=True, height=height, width=width, label=-1)
    record = AnnotatedDatum(type="BBOX")
    record.datum.ParseFromString(stored.SerializeToString())
    for label, *box in objects:
        fields = dict(zip(("xmin", "ymin", "xmax", "ymax", "difficult"), box, strict=False))
        fields["difficult"] = bool(fields.get("difficult"))
        record.annotation_group.add(group_label=label).annotation.add(bbox=fields)
    return record


def voc_xml(objects, width=20, height=10):
    """As labelImg writes it. Each object is a name, four corners, and perhaps 1 for difficult."""
    text = "<annotation>\n\t<folder>set</folder>\n\t<filename>renamed.jpg</filename>\n"
    text += f"\t<size>\n\t\t<width>{width}</width>\n\t\t<height>{height}</height>\n\t</size>\n"
    for name, *box in objects:
        corners = zip(("xmin", "ymin", "xmax", "ymax"), box, strict=False)
        text += f"\t<object>\n\t\t<name>{name}</name>\n\t\t<difficult>{sum(box[4:])}</difficult>\n"
        text += f"\t\t<bndbox>{''.join(f'<{k}>{v}</{k}>' for k, v in corners)}</bndbox>\n"
        text += "\t</object>\n"
    return text + "</annotation>\n"


def write(path, content):
    (path := Path(path)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
