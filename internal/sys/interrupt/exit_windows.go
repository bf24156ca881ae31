package interrupt

// dieOfInterrupt returns, since Windows has only exit statuses.
func dieOfInterrupt() {}
