"""A Raspberry Pi under QEMU: Debian's kernel, with the drivers that stand in for hardware."""

import gzip
import lzma
import os
import shutil
import subprocess
import threading
from pathlib import Path

SUITE = "trixie"
_KERNEL_PACKAGES = (
    "linux-image-arm64,linux-headers-arm64,linux-source,busybox-static,make,"
    "base-files,bash,coreutils,dash,diffutils,findutils,grep,sed"
)
# Debian leaves these out of its kernel: buttons, a PiSugar's registers, and PWM on any pin.
_SOURCES = ("gpio/gpio-sim.c", "i2c/i2c-stub.c", "pwm/pwm-gpio.c", "irq/irq_sim.c")
_MAKEFILE = "obj-m := buttons.o i2c-stub.o pwm-gpio.o\nbuttons-y := gpio-sim.o irq_sim.o\n"
_INIT = """#!/busybox sh
/busybox mount -t devtmpfs none /dev
for module in /*.ko; do /busybox insmod $module; done
until [ -e /dev/mmcblk0 ]; do /busybox sleep 0.2; done
/busybox mount -t ext4 -o rw /dev/mmcblk0 /root
exec /busybox switch_root /root /sbin/init
"""
# What the Pi's firmware would do with config.txt: SPI0 with spidev, and PWM for pin 18.
_OVERLAY = """/dts-v1/;
/plugin/;
&spi {
    status = "okay";
    pinctrl-names = "default";
    pinctrl-0 = <&spi0_gpio7>;
    cs-gpios = <&gpio 8 1>, <&gpio 7 1>;
    #address-cells = <1>;
    #size-cells = <0>;
    spidev@0 { compatible = "rohm,dh2228fv"; reg = <0>; spi-max-frequency = <125000000>; };
};
&spi0_gpio7 { brcm,pins = <9 10 11>; };
&{/} {
    pwm_gpio@12 { compatible = "pwm-gpio"; gpios = <&gpio 18 0>; };
};
"""
# The GPIO node holds SPI's pins. QEMU has no DMA for SPI, no Bluetooth and no Wi-Fi.
_TREE_CHANGES = (
    "-d /soc/gpio@7e200000 pinctrl-0 pinctrl-names",
    "-d /soc/spi@7e204000 dmas dma-names",
    "-r /soc/serial@7e201000/bluetooth",
    "-ts /soc/mmc@7e300000 status disabled",
)


def run(*command, **options):
    print("+", *command, flush=True)
    return subprocess.run([str(part) for part in command], check=True, **options)


def inside(root, script):
    environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    environment |= {"PATH": "/usr/sbin:/usr/bin", "LANG": "C.UTF-8"}
    run(shutil.which("chroot"), root, "sh", "-ec", script, env=environment)


def debian(folder, variant, packages):
    """Made once, and kept."""
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        options = ("--arch=arm64", f"--variant={variant}", f"--include={packages}")
        run("mmdebstrap", *options, SUITE, partial)
        partial.rename(folder)


class Machine:
    def __init__(self, folder):
        self.folder, self.kernel = folder, folder / "kernel"
        debian(self.kernel, "extract", _KERNEL_PACKAGES)
        self.modules = next((self.kernel / "usr/lib/modules").iterdir())
        self.version = self.modules.name
        if not (self.modules / "modules.dep").exists():
            self._build_modules()
        self._make_tree()
        self._make_initramfs()

    def _build_modules(self):
        work = self.kernel / "work"
        work.mkdir(exist_ok=True)
        source = next((self.kernel / "usr/src").glob("linux-source-*.tar.xz"))
        names = [f"*/{name}" for name in _SOURCES]
        run("tar", "-xf", source, "-C", work, "--transform=s,.*/,,", "--wildcards", *names)
        # irq_to_desc is not exported to modules.
        irq = work / "irq_sim.c"
        call = "handle_simple_irq(irq_to_desc(irqnum))"
        irq.write_text(irq.read_text().replace(call, "generic_handle_irq_safe(irqnum)"))
        (work / "Makefile").write_text(_MAKEFILE)
        headers = f"/usr/src/linux-headers-{self.version}"
        options = "M=/work CONFIG_DEBUG_INFO_BTF_MODULES="
        inside(self.kernel, f"ln -sf mawk /usr/bin/awk; make -j2 -C {headers} {options} modules")
        for module in work.glob("*.ko"):
            shutil.copy(module, self.modules / "kernel")
        run("depmod", "-b", self.kernel, self.version)

    def _make_tree(self):
        tree, overlay = self.folder / "pi.dtb", self.folder / "pi.dtbo"
        base = self.kernel / f"usr/lib/linux-image-{self.version}/broadcom"
        run("dtc", "-q", "-@", "-o", overlay, "-", input=_OVERLAY.encode())
        run("fdtoverlay", "-i", base / "bcm2837-rpi-zero-2-w.dtb", "-o", tree, overlay)
        for change in _TREE_CHANGES:
            option, *words = change.split()
            run("fdtput", option, tree, *words)

    def _make_initramfs(self):
        folder = self.folder / "initramfs"
        shutil.rmtree(folder, ignore_errors=True)
        for name in ("dev", "root"):
            (folder / name).mkdir(parents=True)
        shutil.copy(self.kernel / "usr/bin/busybox", folder)
        (folder / "init").write_text(_INIT)
        (folder / "init").chmod(0o755)
        where = ("-d", self.kernel, "-S", self.version)
        needed = ("crc32c_generic", "ext4", "bcm2835")
        listed = run("modprobe", *where, "-a", "--show-depends", *needed, capture_output=True)
        lines = [line.split() for line in listed.stdout.decode().splitlines()]
        paths = dict.fromkeys(words[1] for words in lines if words[0] == "insmod")
        for number, path in enumerate(paths):
            (folder / f"{number:02}.ko").write_bytes(lzma.decompress(Path(path).read_bytes()))
        names = "\n".join(path.name for path in folder.iterdir()).encode()
        archive = run("cpio", "-o", "-H", "newc", input=names, cwd=folder, capture_output=True)
        (self.folder / "initrd").write_bytes(gzip.compress(archive.stdout, 1))

    def boot(self, card, options, pull_the_plug_at, seconds=2400):
        """Gives what the console said."""
        kernel_line = f"console=ttyAMA0 quiet systemd.mask=getty.target {options}"
        command = ["qemu-system-aarch64", "-M", "raspi3b", "-nographic", "-no-reboot"]
        command += ["-kernel", self.kernel / f"boot/vmlinuz-{self.version}", "-append", kernel_line]
        command += ["-initrd", self.folder / "initrd", "-dtb", self.folder / "pi.dtb"]
        command += ["-drive", f"file={card},format=raw,if=sd"]
        lines = []
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as qemu:
            limit = threading.Timer(seconds, qemu.kill)
            limit.start()
            for raw in qemu.stdout:
                lines.append(raw.decode(errors="replace").strip())
                print(lines[-1], flush=True)
                if any(words in lines[-1] for words in pull_the_plug_at):
                    qemu.kill()
            limit.cancel()
        return "\n".join(lines)
