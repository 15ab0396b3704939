"""The Pi's pins: gpiozero devices, and under them a factory on the kernel's own interfaces."""
