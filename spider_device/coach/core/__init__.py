"""The searches' inner loops: plain Python, which Cython compiles where there is a C compiler.

Each module's .pxd file gives the C types. All arithmetic is on whole numbers that fit them, and
keys are masked to 60 bits, so both forms give the same answers on every machine.
"""

import os
import zlib
from pathlib import Path

_HERE = Path(__file__).parent
_SOURCES = sorted(path for path in _HERE.iterdir() if path.suffix in (".py", ".pxd"))
# Named after the sources, so that an edit is never hidden by modules compiled before it.
COMPILED_FOLDER = _HERE / f"compiled-{zlib.crc32(b''.join(map(Path.read_bytes, _SOURCES))):08x}"

if not os.environ.get("SPIDER_PLAIN_PYTHON"):
    __path__.insert(0, str(COMPILED_FOLDER))
