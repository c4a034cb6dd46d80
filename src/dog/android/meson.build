sources += files('android.c', 'bridges.c', 'port.c', 'sensor.c')
