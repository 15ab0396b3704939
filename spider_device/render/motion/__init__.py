"""Cards in motion, for a panel and for the big table alike.

`flights` says which cards go where and when, with no pictures. `film` turns that into frames, on
any renderer's `Stage`.
"""
