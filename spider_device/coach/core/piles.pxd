cimport cython

ctypedef unsigned long long u64

cdef u64 _MASK, _SCATTER
cdef int _RANK_MASK, _FACE_DOWN, _NO_COLUMN

@cython.final
@cython.no_gc
cdef class Pile:
    cdef readonly Pile below
    cdef readonly u64 key
    cdef readonly int cost, height, down, changes, breaks
    cdef int child, sibling, slot
    cdef readonly signed char card, rank, run
    cdef readonly bint buried_king

    @cython.locals(key=u64)
    cdef u64 key_at(self, int column) noexcept

cdef class Costs:
    cdef int of(self, Pile pile)

@cython.final
cdef class Piles:
    cdef Costs _costs
    cdef readonly Pile empty
    cdef readonly list known
    cdef readonly unsigned char[::1] found
    cdef unsigned char[::1] _first, _following

    @cython.locals(card=int)
    cpdef Pile column(self, bytes cards, int down)
    cdef Pile take(self, Pile pile, int count)
    cdef Pile put(self, Pile pile, int last, int count)
    @cython.locals(moved=list, pile=Pile)
    cpdef list after(self, list columns, int source, int target, int count)
    @cython.locals(covered=list)
    cpdef list dealt(self, list columns, bytes row)
    @cython.locals(pile=Pile, gap=int, cards=int, column=int)
    cdef int gap_to_fill(self, list columns)
    @cython.locals(pile=Pile, end=int, rank=int, source=int, target=int, count=int)
    cpdef int find_moves(self, list columns, bint every)
    @cython.locals(pile=Pile)
    cdef Pile _child(self, Pile below, int card)
    @cython.locals(key=u64)
    cdef Pile _make(self, Pile below, int card)

@cython.final
@cython.no_gc
cdef class Node:
    cdef readonly Node parent
    cdef list columns
    cdef u64 key
    cdef int cost, length
    cdef short first
    cdef signed char source, target, count, gained

    @cython.locals(node=Node)
    cdef Node child(self, int source, int target, int count)
    @cython.locals(node=Node)
    cpdef list moves(self)

cdef Pile _new_pile()
