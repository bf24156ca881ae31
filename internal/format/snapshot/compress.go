package snapshot

import (
	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"
)

// packer makes frames. The zero value is ready for one goroutine's use.
type packer struct {
	encoder *zstd.Encoder
	huffman huff0.Scratch
	buffer  []byte
}

// pack returns f's bytes, valid until the next call. raw is room for the head
// followed by the payload, so that a payload left as it is need not be copied.
func (p *packer) pack(f frame, raw []byte) []byte {
	f.size = len(raw) - headSize
	if packed := p.compress(raw[headSize:], f.kind == rowLayout); packed != nil && len(packed) < len(raw) {
		f.compressed = true
		p.buffer = packed
		raw = packed
	}
	f.stored = raw[headSize:]
	f.putHead(raw)
	return raw
}

// compress returns room for a head and then the compressed payload, or nil for
// rows that would shrink too little to be worth the time.
func (p *packer) compress(payload []byte, rows bool) []byte {
	p.buffer = append(p.buffer[:0], make([]byte, headSize)...)
	head := p.buffer
	if rows && len(payload) >= 16*samples {
		switch alike := likeness(payload); {
		case alike < youngSoup:
			return nil
		case alike < nearlyEmpty: // an older soup, or ash
			if packed, ok := appendHuffman(head, payload, &p.huffman); ok {
				return packed
			}
		}
	}
	if p.encoder == nil {
		// Only invalid options fail.
		p.encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true), zstd.WithWindowSize(bandSize))
	}
	return p.encoder.EncodeAll(payload, head)
}

const (
	samples = 1024 // bytes that likeness looks at

	// The likenesses below which rows are not compressed, and only Huffman-coded.
	youngSoup   = 6
	nearlyEmpty = 90
)

// likeness returns how many in 100 pairs of bytes are equal, in a sample of payload.
func likeness(payload []byte) int {
	var seen [256]int
	pairs := 0
	step := (len(payload)/samples - 1) | 1 // odd, so as to visit every column
	for i := range samples {
		b := payload[i*step]
		pairs += seen[b]
		seen[b]++
	}
	return 100 * pairs / (samples * (samples - 1) / 2)
}

// unpacker undoes packer. The zero value is ready for one goroutine's use.
type unpacker struct {
	decoder *zstd.Decoder
	buffer  []byte
}

// unpack returns f's payload, valid until the next call.
func (u *unpacker) unpack(f frame) ([]byte, error) {
	if !f.compressed {
		return f.stored, nil
	}
	if u.decoder == nil {
		// Only invalid options fail. With no stream, it starts no goroutine to close.
		u.decoder, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	}
	const slack = 64 // lets the decoder copy in whole vectors
	if cap(u.buffer) < f.size+slack {
		u.buffer = make([]byte, 0, f.size+slack)
	}
	payload, err := u.decoder.DecodeAll(f.stored, u.buffer)
	if err != nil || len(payload) != f.size {
		return nil, f.damaged("does not decompress")
	}
	return payload, nil
}
