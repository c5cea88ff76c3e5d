"""An enhancer as a Python function. Put your own in its place."""

import numpy as np
from numpy.typing import NDArray

RIDGE_FREQUENCY = 1 / 9  # cycles per pixel at the working scale
BANDWIDTH = 0.04  # cycles per pixel


def enhance(grey: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Keep the frequencies that ridges have, in any direction. True is a ridge."""
    height, width = grey.shape
    frequency = np.hypot(np.fft.fftfreq(height, 1)[:, None], np.fft.rfftfreq(width, 1)[None, :])
    gain = np.exp(-0.5 * ((frequency - RIDGE_FREQUENCY) / BANDWIDTH) ** 2)
    filtered = np.fft.irfft2(np.fft.rfft2(grey - grey.mean()) * gain, grey.shape)
    return filtered < 0
