name: How a real board fared
description: Nothing has run on a real Pi yet, so word that it works is as welcome as word that it doesn't.
title: "Board report: "
body:
  - type: dropdown
    id: board
    attributes:
      label: Board
      options:
        - adafruit-bonnet
        - display-hat-mini
        - epaper-2.13
        - epaper-2.7
        - epaper-4.2
        - gamepi15
        - gamepi20
        - ili9341
        - ili9488
        - pirate-audio
        - pitft-2.8
        - waveshare-1.3
        - waveshare-1.44
        - One of my own
    validations:
      required: true
  - type: input
    id: hardware
    attributes:
      label: Pi, panel and battery
      description: The Pi's model, the maker and revision printed on the panel, and any battery board.
    validations:
      required: true
  - type: dropdown
    id: way
    attributes:
      label: Set up with
      options:
        - The card image
        - The installer on Raspberry Pi OS
    validations:
      required: true
  - type: checkboxes
    id: works
    attributes:
      label: What works
      description: More, "Test screen and buttons" helps with the second and third.
      options:
        - label: It boots to the table
        - label: The picture is upright and whole, with the right colours
        - label: Every button does what its label says
        - label: The screen dims and sleeps, or e-ink refreshes cleanly
        - label: The battery's percentage shows
        - label: It switches off from the menu, and goes on with the same game
  - type: textarea
    id: seen
    attributes:
      label: What you saw
      description: With a dark screen, the last thing that the green LED did. Seconds from power to the table, and a photo, are welcome.
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: spider-report.txt from the card, or what `spider-device doctor --report` prints. It has no names or addresses.
      render: text
