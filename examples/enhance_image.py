"""Enhance one image, for ridgebench to call on each. Put your own method in enhance().

    ridgebench run DATASET --command 'mine=python3 examples/enhance_image.py {in} {out}'
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

RIDGE_FREQUENCY = 1 / 9  # cycles per pixel at the working scale
BANDWIDTH = 0.04  # cycles per pixel


def enhance(grey: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Keep the frequencies that ridges have, in any direction. True is a ridge."""
    height, width = grey.shape
    frequency = np.hypot(np.fft.fftfreq(height, 1)[:, None], np.fft.rfftfreq(width, 1)[None, :])
    gain = np.exp(-0.5 * ((frequency - RIDGE_FREQUENCY) / BANDWIDTH) ** 2)
    filtered = np.fft.irfft2(np.fft.rfft2(grey - grey.mean()) * gain, grey.shape)
    return filtered < 0


def enhance_file(source: Path, target: Path) -> None:
    """Ridges may be white or black, and need no mask: ridgebench settles both."""
    with Image.open(source) as image:
        grey = np.asarray(image.convert("L"))
    Image.fromarray(enhance(grey)).save(target, "PNG")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    enhance_file(Path(sys.argv[1]), Path(sys.argv[2]))
