package picture

// lastCode is the greatest that fits GIF's 12 bits. On reaching it, the dictionary starts afresh.
const lastCode = 1<<12 - 1

// lzwEncoder compresses pixels as GIF requires. It gives the same bytes as
// compress/lzw, which would take most of an animation's time: with so few
// colours the dictionary can be a plain table, and a pixel costs one load.
type lzwEncoder struct {
	depth uint     // bits in a pixel
	table []uint16 // at code<<depth | pixel, the code of that string with that pixel added, or 0
	match int      // the code of the pixels not yet written, or -1 at the start
	last  int      // the greatest code in use
	width uint     // bits in a code

	bits    uint64 // not yet in out, lowest first
	pending uint
	out     []byte
}

func newLZW(depth uint) *lzwEncoder {
	return &lzwEncoder{depth: depth, table: make([]uint16, (lastCode+1)<<depth)}
}

// The two codes after the pixels' own.
func (e *lzwEncoder) clearCode() int { return 1 << e.depth }
func (e *lzwEncoder) endCode() int   { return 1<<e.depth + 1 }

func (e *lzwEncoder) begin() {
	e.match = -1
	e.width = e.depth + 1
	e.bits, e.pending = 0, 0
	e.resetDictionary()
}

func (e *lzwEncoder) resetDictionary() {
	e.emit(e.clearCode())
	e.last = e.endCode()
	e.width = e.depth + 1
	clear(e.table[:e.clearCode()<<e.depth])
}

// write appends to e.out. pixels must not be empty.
func (e *lzwEncoder) write(pixels []uint8) {
	match, table, depth := e.match, e.table, e.depth&15
	if match < 0 {
		match = int(pixels[0])
		pixels = pixels[1:]
	}
	for _, pixel := range pixels {
		longer := &table[match<<depth|int(pixel)]
		if *longer != 0 {
			match = int(*longer)
			continue
		}
		e.emit(match)
		*longer = e.newCode()
		match = int(pixel)
	}
	e.match = match
}

// newCode returns a code with an empty row in the table, or 0 if the dictionary was full.
func (e *lzwEncoder) newCode() uint16 {
	e.last++
	if e.last == 1<<e.width {
		e.width++
	}
	if e.last == lastCode {
		e.resetDictionary()
		return 0
	}
	clear(e.table[e.last<<e.depth:][:1<<e.depth])
	return uint16(e.last)
}

func (e *lzwEncoder) end() {
	e.emit(e.match)
	e.newCode() // the decoder makes one too, and may widen its codes
	e.emit(e.endCode())
	if e.pending > 0 {
		e.out = append(e.out, byte(e.bits))
	}
}

func (e *lzwEncoder) emit(code int) {
	e.bits |= uint64(code) << e.pending
	e.pending += e.width
	for e.pending >= 8 {
		e.out = append(e.out, byte(e.bits))
		e.bits >>= 8
		e.pending -= 8
	}
}
