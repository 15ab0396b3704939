"""A real boot, run on request: sudo python3 tests/boot.py FOLDER

It builds a Debian root in FOLDER, runs the installer in it, and boots it twice under QEMU,
with mock pins and the stand-in spidev. It needs debootstrap, e2fsprogs, qemu-system-arm and, on
another architecture, qemu-user-static with its binfmt handler registered.
"""

import argparse
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MACHINES = {
    "arm64": ("qemu-system-aarch64 -M virt -cpu cortex-a53", "ttyAMA0"),
    "amd64": ("qemu-system-x86_64", "ttyS0"),
}
FILES = {
    "boot/firmware/config.txt": "dtparam=audio=on\n[cm4]\notg_mode=1\n",
    "etc/fstab": "/dev/vda / ext4 defaults 0 0\n",
    # Raspberry Pi OS has this package and Debian does not. Mock pins need nothing from it.
    "root/lgpio/DEBIAN/control": (
        "Package: python3-lgpio\nVersion: 0\nArchitecture: all\nMaintainer: none\n"
        "Description: empty\n"
    ),
    "etc/systemd/system/spider-device.service.d/standin.conf": (
        "[Service]\nEnvironment=GPIOZERO_PIN_FACTORY=mock PYTHONPATH=/opt/standins "
        "STANDIN_BOARD=waveshare-1.3 STANDIN_FOLDER=/run/spider-device\n"
        "StandardError=journal+console\n"
    ),
    "etc/systemd/system/boot-check.service": (
        "[Service]\nExecStart=/opt/spider-device/venv/bin/python -u /opt/standins/boot_check.py\n"
        "StandardOutput=journal+console\n[Install]\nWantedBy=multi-user.target\n"
    ),
}


def run(*command, **options):
    print("+", *command, flush=True)
    subprocess.run([str(part) for part in command], check=True, **options)


def build(root, arch, suite):
    if not (root / "built").exists():
        packages = f"systemd-sysv,udev,kmod,dbus,python3,ca-certificates,linux-image-cloud-{arch}"
        run(
            "debootstrap",
            f"--arch={arch}",
            "--variant=minbase",
            f"--include={packages}",
            suite,
            root,
        )
        (root / "built").touch()
    for name, content in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    # So that pip reaches its index just as it does outside.
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", root / "etc/ssl/certs")
    shutil.copy("/etc/hosts", root / "etc")
    clone = root / "root/spider-device"
    shutil.rmtree(clone, ignore_errors=True)
    for folder in ("spider_device", "fonts", "systemd"):
        shutil.copytree(ROOT / folder, clone / folder)
    shutil.copytree(ROOT / "tests/standins", root / "opt/standins", dirs_exist_ok=True)
    inside = """
        dpkg-deb --build /root/lgpio /root/lgpio.deb && dpkg --install /root/lgpio.deb
        cd /root/spider-device
        python3 -m spider_device install --board waveshare-1.3
        systemctl enable boot-check
    """
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    environment |= {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
    run(shutil.which("chroot"), root, "sh", "-ec", inside, env=environment)


def boot(root, disk, arch, stage):
    machine, console = MACHINES[arch]
    kernel, initrd = (max((root / "boot").glob(f"{name}-*")) for name in ("vmlinuz", "initrd.img"))
    command = [
        *machine.split(),
        "-m",
        "512",
        "-smp",
        "2",
        "-nographic",
        "-nic",
        "none",
        "-no-reboot",
    ]
    command += ["-kernel", kernel, "-initrd", initrd, "-drive", f"file={disk},format=raw,if=virtio"]
    command += [
        "-append",
        f"root=/dev/vda console={console} quiet systemd.mask=getty.target {stage}",
    ]
    lines = []
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as qemu:
        limit = threading.Timer(900, qemu.kill)
        limit.start()
        for raw in qemu.stdout:
            lines.append(raw.decode(errors="replace").strip())
            print(lines[-1], flush=True)
            if "CHECK: pull the plug" in lines[-1] or "CHECK: failed" in lines[-1]:
                qemu.kill()
        limit.cancel()
    return "\n".join(lines), qemu.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--arch", choices=MACHINES, default="arm64")
    parser.add_argument("--suite", default="bookworm")
    args = parser.parse_args()
    root, disk = args.folder.resolve() / "root", args.folder.resolve() / "disk.img"
    build(root, args.arch, args.suite)
    disk.unlink(missing_ok=True)
    run("mkfs.ext4", "-q", "-d", root, disk, "2G")
    if "CHECK: pull the plug" not in boot(root, disk, args.arch, "check=first")[0]:
        sys.exit("the first boot failed")
    output, status = boot(root, disk, args.arch, "check=second")
    if "CHECK: switching off" not in output or "Power down" not in output or status:
        sys.exit("the second boot failed")
    print("The service came up, came back after a kill and a power cut, and switched off.")


if __name__ == "__main__":
    main()
