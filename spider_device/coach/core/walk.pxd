cimport cython

from spider_device.coach.core.parts cimport Seen
from spider_device.coach.core.piles cimport Pile, Piles, u64

cdef u64 _MASK
cdef Py_ssize_t _CHECK_EVERY

@cython.locals(seen=Seen, reached=list, columns=list, before=u64, expanded=Py_ssize_t, at=int,
               pile=Pile, onto=Pile, rest=Pile, more=Pile)
cpdef bint gains_nothing(Piles piles, list start, Py_ssize_t most, check)
@cython.locals(key=u64, pile=Pile)
cdef u64 _key(list columns)
