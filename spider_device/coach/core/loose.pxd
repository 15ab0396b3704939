cimport cython

from spider_device.coach.core.parts cimport Seen
from spider_device.coach.core.piles cimport Pile, u64

cdef u64 _MASK, _SCATTER
cdef int _SUIT_STEP, _RANK_MASK, _CARD_MASK, _LOST, _WON, _GAVE_UP
cdef long long _MOST_SAVED, _CHECK_EVERY

@cython.final
cdef class LooseGame:
    cdef object _check
    cdef Seen _marks
    cdef long long _most_to_keep, _kept, _searched, _effort
    cdef list _heads
    cdef int _cleared
    cdef u64 _key
    cdef int[::1] _loose, _excess

    @cython.locals(card=int, rank=int, column=int)
    cpdef bint is_lost(self, list columns, int effort)
    @cython.locals(
        head=Pile, kings=int, spare_columns=int, left=int, rank=int, choices=int, column=int,
        has_room=bint,
    )
    cdef int _search(self)
    cdef bint _can_end_its_run(self, int card)
    @cython.locals(found=int, column=int)
    cdef int _search_each(self, int choices)
    @cython.locals(head=Pile, key=u64, found=int)
    cdef int _search_after(self, int column)
    @cython.locals(card=int)
    cdef Pile _count_run(self, Pile pile, int step)
    cdef void _count_freed(self, Pile head, int step)
    @cython.locals(runs=int, suit=int, least=int, rank=int)
    cdef int _whole_suits(self)

cdef u64 _head_key(Pile head)
cdef u64 _scattered(u64 key) noexcept
