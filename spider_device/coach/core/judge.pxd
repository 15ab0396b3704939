cimport cython

from spider_device.coach.core.parts cimport Sums
from spider_device.coach.core.piles cimport Pile

cdef int _ROWS, _EMPTY, _TURNING, _COVER, _MIX, _UNSEEN, _MISSING, _HEAD, _TAIL, _SPAN, _OVER
cdef int _BLOCK, _SPANS, _CODE_STEP, _NO_SUIT, _SUIT_STEP
cdef int _ON_TABLE, _ON_FACE_DOWN, _ON_OTHER_SUIT, _ON_WRONG_RANK

@cython.locals(
    found=list, hidden=int, breaks=int, changes=int, ends_sequence=int, depth=int, reach=int,
    under=int,
)
cpdef list features(Pile pile)

@cython.locals(
    found=list, copies=bytearray, card=int, suit=int, rank=int, count=int, more_than=int, ranks=int
)
cpdef list unseen_features(int rows, bytes unseen, int suits)

cdef int _code(int feature, int suit) noexcept

@cython.final
cdef class Judge:
    cdef Sums _sums
    cdef list _counted
    cdef int _unseen, _rows

    cpdef void expect(self, int rows, bytes unseen)
    @cython.locals(pile=Pile, counted=Pile, turning=int)
    cpdef int worth(self, list columns)

@cython.locals(pile=Pile)
cdef Pile _blank(int slot)
