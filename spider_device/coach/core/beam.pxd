cimport cython

from spider_device.coach.core.loose cimport LooseGame
from spider_device.coach.core.parts cimport Heap, Seen
from spider_device.coach.core.piles cimport Node, Pile, Piles, u64

cdef u64 _MASK
cdef int _PATIENCE, _LAST_PATIENCE, _SPREAD, _ABOVE_ANY_COST, _EFFORT

@cython.final
cdef class Beam:
    cdef Piles _piles
    cdef LooseGame _loose
    cdef object _check
    cdef bint _ordered, _classic

    @cython.locals(beam=list, more_rows=bint)
    cpdef Node search(self, list start, bytes stock, int width)
    @cython.locals(node=Node, leader=Node, least_cost=int, arrivals=list, loose=LooseGame)
    cdef list _until_a_deal(self, list beam, bytes row, bint more_rows, int width)
    @cython.locals(
        pile=Pile, least_cost=int, best_source=int, best_count=int, source=int, count=int, cost=int
    )
    cdef Node _with_gaps_filled(self, Node node, bytes row)
    @cython.locals(leader=Node, least_cost=int)
    cdef Node _until_a_win(self, list beam, int width)
    @cython.locals(
        node=Node, pile=Pile, onto=Pile, key=u64, layer=list, nothing=list,
        spread=int, cost=int, number=int, source=int, target=int, count=int,
    )
    cdef list _next_layer(self, list beam, Seen seen, int width)
    @cython.locals(node=Node, pile=Pile, onto=Pile, entry=u64, at=int)
    cdef Heap _candidates(self, list beam)
    @cython.locals(pile=Pile)
    cdef Node _measured(self, Node node, list columns, bint ordered)

cdef int _last_width(int width)
@cython.locals(node=Node, entry=u64, best=list)
cdef list _best(list nodes, int width, LooseGame loose)
cdef bint _has_twins(list layer, int cost, int width)
@cython.locals(node=Node)
cdef int _cost_at(list nodes, Py_ssize_t at)
