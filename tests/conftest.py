import signal

# A shell that starts pytest in the background has it ignore SIGINT, and the programs that tests stop with Ctrl-C
# would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
