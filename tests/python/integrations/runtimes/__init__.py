"""Attribution in real servers, event loops, greenlets and process pools."""
