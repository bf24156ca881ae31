package rule

// FlipX returns the rule under which a pattern mirrored left to right evolves as
// the original does under r. If that is r itself, r has this symmetry.
func (r Rule) FlipX() Rule { return r.through(flipX) }

// FlipY is like FlipX, for patterns mirrored top to bottom.
func (r Rule) FlipY() Rule { return r.through(flipY) }

// Transpose is like FlipX, for patterns whose x and y are exchanged.
func (r Rule) Transpose() Rule { return r.through(transpose) }

// IsIsotropic reports whether r is the same however the board is turned or mirrored.
func (r Rule) IsIsotropic() bool { return r == r.FlipX() && r == r.Transpose() }

func (r Rule) through(mirror func(cells int) int) Rule {
	return FromFunc(func(cells int) bool { return r.Apply(mirror(cells)) })
}

func flipX(cells int) int     { return exchange(cells, ne|e|se, 2) }
func flipY(cells int) int     { return exchange(cells, sw|s|se, 6) }
func transpose(cells int) int { return exchange(exchange(cells, w|s, 2), sw, 4) }

// exchange swaps the bits in low with those that lie distance above them.
func exchange(cells, low, distance int) int {
	differ := (cells ^ cells>>distance) & low
	return cells ^ differ ^ differ<<distance
}
