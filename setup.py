"""What pyproject.toml cannot say: three source roots, and a kernel that may fail to build."""

from setuptools import find_packages, setup

setup(
    package_dir={
        "caffe_conformance": "conformance/caffe_conformance",
        "caffe_conformance.cases": "cases",
        "caffe_backends": "implementations/caffe_backends",
    },
    packages=[
        *find_packages("conformance"),
        *find_packages("implementations"),
        "caffe_conformance.cases",
    ],
    package_data={
        "": ["py.typed", "*.pyi", "*.tsv", "*.toml", "*.json", "*.yaml", "templates/**/*"],
        "caffe_conformance.cases": ["accuracy/**/*", "nets/**/*", "layers/**/*"],
    },
)
