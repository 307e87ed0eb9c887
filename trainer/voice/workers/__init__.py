"""Small programs that each hold one sound library, in a process of its own.

They print to the terminal, and can hang or abort when a device goes away or a file is damaged.
Kept apart, they can do none of that to a drill, and a busy drill cannot make them miss a beat.
"""
