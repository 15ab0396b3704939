#!/busybox sh
# The emulated machine runs this before the card's own first program. It gives the machine buttons,
# says when the game is ready, and runs what the test types on the console.
/busybox mount -t proc proc /proc
mount -t devtmpfs devtmpfs /dev
mount -t sysfs sysfs /sys
# QEMU's SPI controller raises no interrupts.
insmod /modules/*-spi-bcm2835.ko polling_limit_us=1000000
rm /modules/*-spi-bcm2835.ko

# QEMU's own pins all read low, so gpio-sim stands in, under the label that the game looks for first.
# With own_pins on the kernel's command line, the game gets the Pi's, and nothing can be pressed.
if [ -z "$own_pins" ]; then
    insmod /configfs.ko
    insmod /buttons.ko
    mount -t configfs none /sys/kernel/config
    chip=/sys/kernel/config/gpio-sim/header
    mkdir -p $chip/bank0
    echo 28 >$chip/bank0/num_lines
    printf pinctrl-rp1 >$chip/bank0/label
    echo 1 >$chip/live
    umount /sys/kernel/config
fi

# A home that outlives the initramfs.
mkdir /home
mount -t tmpfs tmpfs /home
for folder in proc sys dev; do mkdir /home/$folder; mount -o bind /$folder /home/$folder; done
cp /busybox /home
cat >/home/fingers <<'END'
exec </dev/ttyAMA0 >/dev/ttyAMA0 2>&1
stty -echo
renice -n -15 -p $$
pins=$(echo /sys/devices/platform/gpio-sim.0/gpiochip*)
run=/proc/1/root/run
press() {
    for pin; do
        printf pull-down >$pins/sim_gpio$pin/pull; sleep 0.08
        printf pull-up >$pins/sim_gpio$pin/pull; sleep 0.15
    done
}
sent() { read bytes </sys/class/spi_master/spi0/statistics/bytes_tx; }
now() { read seconds _ </proc/uptime; }
led() {
    cd /sys/class/leds/ACT
    trigger=$(grep -o '\[.*\]' trigger)
    case $trigger in
    '[timer]') echo "blinks $(cat delay_on)" ;;
    '[none]') echo "steady $(cat brightness)" ;;
    *) echo "$trigger" ;;
    esac
}
inside() { nsenter -t 1 -m -r -w "$@"; }
(
    # The kernel's command line says how many bytes come before the table is whole.
    until sent && [ "$bytes" -ge $table_bytes ]; do sleep 0.2; done 2>/dev/null
    now; echo "TABLE $seconds"
) &
(
    until [ -e /sys/class/leds/ACT ]; do sleep 0.2; done
    while [ "$said" != "steady 0" ]; do
        state=$(led 2>/dev/null)
        [ "$state" = "$said" ] || { now; echo "LED $state at $seconds"; }
        said=$state
        sleep 2
    done
) &
echo LISTENING
while read -r line; do eval "$line"; done
END
chroot /home /busybox setsid sh /fingers &
umount -l /sys /dev /proc
exec /init
