package snapshot

import (
	"slices"

	"github.com/klauspost/compress/huff0"
)

// appendHuffman appends a Zstandard frame (RFC 8878) whose blocks hold
// Huffman-coded bytes and no matches. An aged soup has few repeats to find, and
// the search for them is most of an encoder's time. It fails if a block will not
// shrink that way.
func appendHuffman(dst, payload []byte, scratch *huff0.Scratch) (frame []byte, ok bool) {
	const (
		magic         = 0xfd2fb528
		singleSegment = 2<<6 | 1<<5 // with a content size of four bytes
		maxBlock      = 128 << 10
		compressed    = 2 // the type of a block, and of its literals
		fourStreams   = 3 // with sizes of 18 bits
	)
	dst = le.AppendUint32(append(le.AppendUint32(dst, magic), singleSegment), uint32(len(payload)))
	blocks := (len(payload) + maxBlock - 1) / maxBlock
	for block := range slices.Chunk(payload, (len(payload)+blocks-1)/blocks) {
		scratch.Reuse = huff0.ReusePolicyNone
		scratch.WantLogLess = 4 // it must save a sixteenth
		coded, _, err := huff0.Compress4X(block, scratch)
		if err != nil {
			return nil, false
		}
		header := compressed<<1 | uint64(5+len(coded)+1)<<3
		blocks--
		if blocks == 0 {
			header |= 1 // the last block
		}
		literals := compressed | fourStreams<<2 | uint64(len(block))<<4 | uint64(len(coded))<<22
		// 3 bytes of block header, 5 of literals header, the codes, and "0 matches".
		dst = append(append(le.AppendUint64(dst, header|literals<<24), coded...), 0)
	}
	return dst, true
}
