"""Enhance one image, for ridgebench to call on each:

    ridgebench run DATASET --command 'mine=python3 examples/enhance_image.py {in} {out}'
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from my_method import enhance


def enhance_file(source: Path, target: Path) -> None:
    """Ridges may be white or black, and need no mask: ridgebench settles both."""
    with Image.open(source) as image:
        grey = np.asarray(image.convert("L"))
    Image.fromarray(enhance(grey)).save(target, "PNG")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    enhance_file(Path(sys.argv[1]), Path(sys.argv[2]))
