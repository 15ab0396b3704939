"""What the pins of the Pi's header can do, by their BCM numbers."""

# For each SPI port, what it uses each of its pins for.
SPI_PINS = {
    0: {7: "CE1", 8: "CE0", 9: "MISO", 10: "MOSI", 11: "SCLK"},
    1: {16: "CE2", 17: "CE1", 18: "CE0", 19: "MISO", 20: "MOSI", 21: "SCLK"},
}
I2C_PINS = frozenset({2, 3})
SERIAL_CONSOLE_PINS = frozenset({14, 15})
# The pins with hardware PWM, the most usual first, and the channel of each. Those of one channel
# have one pitch. A Pi 5 has a channel for each.
PWM_CHANNELS = {18: 0, 12: 0, 13: 1, 19: 1}
PI_5_PWM_CHANNELS = {12: 0, 13: 1, 18: 2, 19: 3}
# For a backlight: too fast to be seen, and slow enough for the kernel's software PWM.
PWM_HZ = 400
