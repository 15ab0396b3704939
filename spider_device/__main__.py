import sys

from spider_device.cli import main

if __name__ == "__main__":
    sys.exit(main())
