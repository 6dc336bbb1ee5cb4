"""The release number, which the build also reads."""

VERSION = "0.2.0"
