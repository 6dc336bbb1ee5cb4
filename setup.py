"""What pyproject.toml cannot say: three source roots, and a kernel that may fail to build."""

from pathlib import Path

from setuptools import Extension, find_packages, setup

BACKEND = Path("implementations/caffe_backends/cython")


def kernel_files(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in (BACKEND / "kernel").glob(pattern))


# A plain Extension, because cythonize() would drop `optional`. No -march and no fast-math:
# the kernel picks its instruction set when it runs, and NaN has to compare as IEEE 754 says.
KERNEL = Extension(
    "caffe_backends.cython.binding",
    sources=[(BACKEND / "binding.pyx").as_posix(), *kernel_files("*.c")],
    depends=kernel_files("*.h"),
    include_dirs=[BACKEND.as_posix()],
    extra_compile_args=["-O3", "-g0", "-pthread", "-fvisibility=hidden"],
    extra_link_args=["-pthread"],
    optional=True,
)

setup(
    ext_modules=[KERNEL],
    options={"build_ext": {"cython_c_in_temp": True}},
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
        "": ["py.typed", "*.pyi", "*.txt", "*.json", "*.yaml", "templates/**/*"],
        "caffe_conformance.spec": ["forks/*.toml"],
        "caffe_conformance.cases": ["accuracy/**/*", "nets/**/*", "layers/**/*"],
    },
)
