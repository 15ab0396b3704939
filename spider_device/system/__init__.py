"""The Pi as an appliance: the installer, the service, the battery and the doctor's checks."""
