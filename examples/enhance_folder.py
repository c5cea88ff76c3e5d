"""Enhance a folder of working images, for ridgebench to read afterwards:

    ridgebench enhance DATASET -o working --working
    python3 examples/enhance_folder.py working mine
    ridgebench run DATASET --enhanced mine=mine
"""

import sys
from pathlib import Path

from enhance_image import enhance_file


def enhance_folder(sources: Path, targets: Path) -> None:
    """The outputs keep the images' names and subfolders."""
    images = sorted(sources.rglob("*.png"))
    if not images:
        sys.exit(f"{sources}: no PNG images")
    if targets.resolve() == sources.resolve():
        sys.exit(f"{targets}: the outputs would replace the images")
    for source in images:
        target = targets / source.relative_to(sources)
        target.parent.mkdir(parents=True, exist_ok=True)
        enhance_file(source, target)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    enhance_folder(Path(sys.argv[1]), Path(sys.argv[2]))
