"""Views into pixels, with Pillow.

`renderer` hands a view to the module that draws its kind, with a `Canvas` to draw on, a `Layout`
for the measures and a `Theme` for the inks. A canvas is an "L" image of ink numbers, which become
colours only in the finished frame. Whatever draws a thing that can be clicked also adds its place.
"""
