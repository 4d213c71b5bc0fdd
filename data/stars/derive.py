#!/usr/bin/python3
"""Makes catalogue.bin from d3-celestial's data/stars.8.json, as README.md in this folder describes.

Usage: derive.py stars.8.json catalogue.bin
"""
import json
import struct
import sys
from pathlib import Path
from typing import Any

FAINTEST = 6.55
SUNS_COLOUR_INDEX = 0.65


def record(star: Any) -> bytes:
    right_ascension, declination = star["geometry"]["coordinates"]
    colour_index = float(star["properties"]["bv"] or SUNS_COLOUR_INDEX)
    return struct.pack("<HHBB", round(right_ascension / 360 * 65536) % 65536, round((declination + 90) / 180 * 65535),
                       round((star["properties"]["mag"] + 2) * 25), round((colour_index + 0.5) * 50))


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    stars = [star for star in json.loads(Path(sys.argv[1]).read_bytes())["features"]
             if star["properties"]["mag"] <= FAINTEST]
    stars.sort(key=lambda star: (star["properties"]["mag"], star["id"]))
    Path(sys.argv[2]).write_bytes(b"".join(map(record, stars)))
    print(f"{len(stars)} stars")


if __name__ == "__main__":
    main()
