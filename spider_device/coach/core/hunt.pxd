cimport cython

from spider_device.coach.core.loose cimport LooseGame
from spider_device.coach.core.parts cimport Heap, Seen
from spider_device.coach.core.piles cimport Pile, Piles, u64

cdef u64 _MASK, _ROW_KEY
cdef int _CROWDING, _LARGEST_FAMILY, _FIRST_EFFORT, _EFFORT, _CHECK_EVERY

@cython.final
cdef class Hunt:
    cdef Piles _piles
    cdef bytes _stock
    cdef LooseGame _loose
    cdef bint _classic
    cdef int _last_row
    cdef Seen _seen, _family_sizes
    cdef list _queues, _columns
    cdef object _entries
    cdef readonly Py_ssize_t reached, expanded, families
    cdef readonly list way

    @cython.locals(turns=Py_ssize_t, any_waited=bint, rows=int, queue=Heap, entry=u64)
    cpdef bint search(self, list start, long long most, check)
    @cython.locals(parent=Py_ssize_t, count=int, before=list)
    cdef list _columns_of(self, u64 entry, int rows)
    @cython.locals(covered=list)
    cdef void _visit(self, list columns, int rows, u64 entry, int effort)
    @cython.locals(
        pile=Pile, onto=Pile, can_deal=bint, at=int, cost=int, its_cost=int,
        before=u64, key=u64, family=u64, its_family=u64,
    )
    cdef void _queue_moves(self, list columns, int rows)
    @cython.locals(size=int, entry=u64, queue=Heap)
    cdef void _queue(self, int rows, int cost, u64 family, int move)
    @cython.locals(key=u64, pile=Pile)
    cdef u64 _key(self, list columns, int rows)
    @cython.locals(number=Py_ssize_t)
    cdef void _trace(self, u64 entry)

@cython.locals(cost=int, pile=Pile)
cdef int _cost(list columns)
@cython.locals(key=u64, pile=Pile)
cdef u64 _family(list columns, int rows)
cdef u64 _base(Pile pile)
