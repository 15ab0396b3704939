cimport cython

from spider_device.coach.core.piles cimport Costs, Pile

cdef class Disorder(Costs):
    @cython.locals(card=int, cost=int)
    cdef int of(self, Pile pile)

cdef class Burial(Costs):
    cdef int _down, _first
    cdef Disorder _disorder

    @cython.locals(is_the_column=bint)
    cdef int of(self, Pile pile)

cdef class Distance(Costs):
    cdef int _shift, _whimsy

    @cython.locals(whim=int, card=int)
    cdef int of(self, Pile pile)
