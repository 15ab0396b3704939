cimport cython

from spider_device.coach.core.judge cimport Judge
from spider_device.coach.core.parts cimport Heap, Seen
from spider_device.coach.core.piles cimport Node, Pile, Piles, u64

cdef int _SEEING, _BLIND, _VALUE_STEP, _WON, _GAINS, _JOIN_LEFT_UNMADE
cdef int _COST_BITS, _TIE_BITS, _NUMBER_BITS, _KEY_BITS, _LONGEST, _WORK_OF_A_POSITION
cdef u64 _MASK

@cython.final
cdef class Line:
    cdef readonly int value, worth
    cdef readonly Node end

    cpdef bint gains(self)

@cython.final
cdef class Search:
    cdef Piles _piles
    cdef Judge _judge
    cdef int _queue_step
    cdef bint _fills_gaps, _splits_runs
    cdef Heap _queue
    cdef list _nodes
    cdef Seen _lengths
    cdef readonly list lines

    @cython.locals(node=Node, number_mask=int, check_at=int)
    cpdef void run(self, list start, int budget, object check)
    @cython.locals(pile=Pile, onto=Pile, key=u64, at=int, work=int, lengthens=bint, gains=bint)
    cdef int _expand(self, Node node)
    @cython.locals(entry=u64)
    cdef void _push(self, Node node, int was_expanded)
    @cython.locals(line=Line, value=int, worth=int)
    cdef void _rate(self, Node node, list columns)
    @cython.locals(value=int, length=int, gap=int)
    cdef void _rate_filled(self, Line line, Node node, list columns, int worth)
    @cython.locals(pile=Pile, best=Node, most=int, source=int, count=int)
    cdef Node _best_filling(self, Node node, list columns, int gap)

@cython.locals(pile=Pile, one=u64, free=u64, wanted=u64)
cdef bint _can_join(list columns, bint may_leave_a_gap)
