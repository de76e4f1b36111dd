"""Who sits where: the schedule, seating plans and finals."""
