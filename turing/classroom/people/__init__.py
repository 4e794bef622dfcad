"""Who is who: devices, classes, joining and conduct."""
