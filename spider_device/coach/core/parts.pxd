cimport cython

ctypedef unsigned long long u64

cdef Py_ssize_t _PHASES, _SHARED, _SUITED, _HIDDEN, _ROW, _NO_SUIT
cdef short _ONE
cdef int _WEIGHED_SCALE

@cython.final
cdef class Heap:
    cdef u64[::1] _numbers
    cdef readonly Py_ssize_t size

    @cython.locals(at=Py_ssize_t, larger=cython.ulonglong[::1])
    cpdef void push(self, u64 number)
    @cython.locals(at=Py_ssize_t, child=Py_ssize_t)
    cpdef u64 pop(self)

@cython.final
cdef class Seen:
    cdef u64[::1] _keys
    cdef unsigned short[::1] _marks
    cdef Py_ssize_t _mask, _count

    cpdef int mark(self, u64 key)
    cpdef void put(self, u64 key, int mark)
    cpdef bint add(self, u64 key)
    cdef void _take(self, Py_ssize_t at, u64 key)
    @cython.locals(at=Py_ssize_t)
    cdef Py_ssize_t _index_of(self, u64 key) noexcept
    @cython.locals(size=Py_ssize_t, new_keys=cython.ulonglong[::1], new_marks=cython.ushort[::1])
    cdef void _grow(self)

@cython.final
cdef class Sums:
    cdef short[::1] _weights, _outputs, _slots
    cdef Py_ssize_t _count, _width
    cdef readonly int suits

    cpdef void forget(self)
    @cython.locals(code=Py_ssize_t, suit=Py_ssize_t, larger=cython.short[::1])
    cpdef int keep(self, list features)
    cdef void _add(self, Py_ssize_t sums, Py_ssize_t weights, Py_ssize_t count) noexcept
    cpdef void swap(self, int out, int into)
    @cython.locals(weighed=int, total=short, curved=short, wide=short, counts=short)
    cpdef int worth(self, int phase)
