cimport cython

from spider_device.coach.core.parts cimport Sums
from spider_device.coach.core.piles cimport Pile

cdef int _EMPTY, _TURNING, _COVER, _MIX, _HEAD, _TAIL, _SPAN, _NO_SUIT, _CODE_STEP
cdef int _ON_TABLE, _ON_FACE_DOWN, _ON_OTHER_SUIT, _ON_WRONG_RANK

@cython.locals(found=list, breaks=int, changes=int, ends_sequence=int, depth=int)
cpdef list features(Pile pile)

@cython.final
cdef class Judge:
    cdef Sums _sums
    cdef list _counted

    @cython.locals(pile=Pile, counted=Pile, turning=bint)
    cpdef int worth(self, list columns)

@cython.locals(pile=Pile)
cdef Pile _blank(int slot)
