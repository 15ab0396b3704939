cimport cython

from spider_device.coach.core.parts cimport Heap, Seen
from spider_device.coach.core.piles cimport Node, Pile, Piles, u64

cdef u64 _MASK
cdef int _PATIENCE, _SPREAD

@cython.final
cdef class Beam:
    cdef Piles _piles
    cdef object _check
    cdef int _placed

    @cython.locals(leader=Node, best=int)
    cpdef Node search(self, list start, bytes stock, int width)
    @cython.locals(node=Node, leader=Node, best=int, arrivals=list)
    cdef list _until_a_deal(self, list beam, bytes row, bint more_rows, int width)
    @cython.locals(
        node=Node, pile=Pile, onto=Pile, key=u64, layer=list, nothing=list,
        spread=int, cost=int, number=int, source=int, target=int, count=int,
    )
    cdef list _next_layer(self, list beam, Seen seen, int width)
    @cython.locals(node=Node, pile=Pile, onto=Pile, entry=u64, at=int)
    cdef Heap _candidates(self, list beam)
    @cython.locals(pile=Pile)
    cdef Node _measured(self, Node node, list columns, bint placed)

@cython.locals(node=Node, entry=u64, best=list)
cdef list _best(list nodes, int width)
cdef bint _has_twins(list layer, int cost, int width)
@cython.locals(node=Node)
cdef int _cost_at(list nodes, Py_ssize_t at)
