cimport cython

from spider_device.coach.core.parts cimport Seen
from spider_device.coach.core.piles cimport Pile, Piles, u64

cdef u64 _MASK, _ROW_KEY
cdef Py_ssize_t _CHECK_EVERY, _LEAST_TO_DROP

@cython.final
cdef class Walk:
    cdef Piles _piles
    cdef bytes _stock
    cdef bint _any_gain, _classic
    cdef Seen _seen
    cdef bytearray _moves, _rows
    cdef object _parents
    cdef list _waiting
    cdef Py_ssize_t _expanded, _dropped
    cdef readonly Py_ssize_t positions
    cdef readonly list way

    cpdef bint is_over(self)
    cpdef Py_ssize_t waiting(self)
    cpdef void go_on(self, Py_ssize_t most, check)
    @cython.locals(pile=Pile, onto=Pile, key=u64, at=int, can_deal=bint, gains=bint)
    cdef void _expand(self, list columns, int rows)
    cdef void _deal(self, list columns, int rows)
    @cython.locals(key=u64, can_deal=bint, pile=Pile)
    cdef u64 _key(self, list columns, int rows)
    cdef void _reach(self, list columns, int rows, int source, int target, int count)
    cdef bint _is_won(self)
    cdef void _trace(self)
