"""Views into pixels, with Pillow. Everything is drawn in ink numbers on "L" images."""
