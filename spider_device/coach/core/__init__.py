"""The searches' inner loops: plain Python, which Cython compiles where there is a C compiler.

Each module's .pxd file gives the C types. All arithmetic is on whole numbers that fit them, and
keys are masked to 60 bits, so both forms give the same answers on every machine.

The loops are written for speed in both forms: they make few calls and few objects, and pack several
numbers into one. A module copies what it needs from `sizes`, so that its .pxd can make it a C
variable. Four numbers are left bare: 10 columns, 13 ranks, 4 suits and 3 bytes to a move.
"""

import os
import zlib
from pathlib import Path

_HERE = Path(__file__).parent
# A Mac leaves hidden side files, with the same suffixes, on a USB stick.
_SOURCES = sorted(path for path in _HERE.glob("[!.]*") if path.suffix in (".py", ".pxd"))
_CHECKSUM = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES))
# Named after the sources, so that an edit is never hidden by modules compiled before it.
COMPILED_FOLDER = _HERE / f"compiled-{_CHECKSUM:08x}"

if not os.environ.get("SPIDER_PLAIN_PYTHON"):
    # Python looks there first for this package's modules, and takes the plain ones otherwise.
    __path__.insert(0, str(COMPILED_FOLDER))
