package memory

// assumed is the memory of a machine that does not tell.
const assumed = 8 << 30
