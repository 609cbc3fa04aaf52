"""`write` makes a deck of large photos. `scale` only reads each, scales it and encodes it."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

COUNT, SIZE = 500, (2000, 1500)


def write():
    """Noise at every scale, which compresses about as badly as a detailed photograph."""
    import numpy as np

    chance, levels = np.random.default_rng(1), 0
    for across, weight in ((4, 0.4), (20, 0.2), (100, 0.15), (500, 0.15), (2000, 0.1)):
        noise = chance.integers(0, 255, (across * 3 // 4, across, 3), np.uint8)
        levels += weight * np.asarray(Image.fromarray(noise).resize(SIZE))
    photo = levels.astype(np.uint8)
    for n in range(COUNT):
        Image.fromarray(np.roll(photo, 3 * n, axis=1)).save(f"{n}.jpg", quality=90)
    Path("photos.csv").write_text("name,image\n" + "".join(f"No. {n},{n}.jpg\n" for n in range(COUNT)))


def scale():
    for n in range(COUNT):
        with Image.open(f"{n}.jpg") as photo:
            photo.resize((1000, 750), Image.Resampling.HAMMING).save(BytesIO(), "JPEG", quality=90)


{"write": write, "scale": scale}[sys.argv[1]]()
