"""What `players` tells the apps that it must not import."""

from django.dispatch import Signal

# The group is hidden by now, and a receiver must erase it.
group_removed = Signal()
