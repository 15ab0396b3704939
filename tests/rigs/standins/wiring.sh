# Runs in the emulated machine before the game. QEMU's own pins all read low, so gpio-sim stands
# in for them, under the label that the game looks for first.
modprobe configfs
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
modprobe buttons
chip=/sys/kernel/config/gpio-sim/header
mkdir -p $chip/bank0
echo 28 >$chip/bank0/num_lines
printf pinctrl-rp1 >$chip/bank0/label
echo 1 >$chip/live
udevadm settle
