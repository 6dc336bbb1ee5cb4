"""What a call shows while it works. A command prints it all; Python gets only warnings."""

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.warnings import file_warnings
from caffe_conformance.spec.warning_log import LoggedWarning, log_warnings


class Screen:
    def warn(self, *warnings: LoggedWarning) -> None:
        log_warnings(*warnings)

    def warn_of_files(self, model: LoadedNet) -> None:
        log_warnings(*file_warnings(model))
