"""Cards, conventions, the five-card trick and the words for them. No devices and no printing."""
