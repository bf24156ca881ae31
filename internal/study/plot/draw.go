package plot

import (
	"image/color"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// colours are Okabe and Ito's, which people with colour blindness tell apart.
var colours = [...]color.RGBA{
	{0x00, 0x72, 0xb2, 0xff},
	{0xd5, 0x5e, 0x00, 0xff},
	{0x00, 0x9e, 0x73, 0xff},
	{0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff},
	{0x56, 0xb4, 0xe9, 0xff},
	{0x00, 0x00, 0x00, 0xff},
}

var markers = [...]draw.GlyphDrawer{
	draw.CircleGlyph{},
	draw.BoxGlyph{},
	draw.PyramidGlyph{},
	draw.RingGlyph{},
	draw.SquareGlyph{},
	draw.TriangleGlyph{},
}

// maxCurves is how many pairs of colour and marker there are.
const maxCurves = len(colours) * len(markers)

// plot returns p as gonum draws it, and enters its curves in the legend.
func (p panel) plot(key *legend) *gonum.Plot {
	g := gonum.New()
	g.Title.Text = p.caption
	g.Title.TextStyle.Font = sans(10)
	g.Title.Padding = 6
	g.X.Label.Text = p.xLabel
	g.Y.Label.Text = " " // room for drawYLabel
	for _, a := range []*gonum.Axis{&g.X, &g.Y} {
		a.Label.TextStyle.Font = sans(11)
		a.Label.Padding = 6
		a.Tick.Label.Font = sans(9)
		a.Tick.Length = 4
		a.Padding = 0
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 0xe4}, color.Gray{Y: 0xe4}
	g.Add(grid)

	look, dashed := 0, false
	for _, c := range p.curves {
		isNew := false
		if c.style != ideal {
			look, isNew = key.look(c.name)
		}
		dashed = dashed || c.style == ideal
		if thumbnails := p.add(g, c, look); isNew && c.name != "" {
			key.Add(c.name, thumbnails...)
		}
	}
	if dashed {
		key.Add("ideal", &plotter.Line{LineStyle: dashes(color.Gray{Y: 0x60})})
	}
	p.fit(g)
	return g
}

func dashes(c color.Color) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: 0.8, Dashes: []vg.Length{4, 3}}
}

// add draws a curve, and returns what stands for it in the legend.
func (p panel) add(g *gonum.Plot, c curve, look int) (thumbnails []gonum.Thumbnailer) {
	colour := colours[look%len(colours)]
	xys, bars := make(plotter.XYs, len(c.points)), make(plotter.YErrors, len(c.points))
	for i, q := range c.points {
		xys[i] = plotter.XY{X: q.x, Y: q.y}
		bars[i].Low, bars[i].High = q.y-p.foot(q), q.err
	}
	line := &plotter.Line{XYs: xys, LineStyle: draw.LineStyle{Color: colour, Width: 1.2}}
	switch c.style {
	case ideal:
		line.LineStyle = dashes(colour)
	case plain, banded, stepped: // which have no markers, so gaps tell apart those of one colour
		if reused := look / len(colours); reused > 0 {
			line.Dashes = []vg.Length{6, vg.Length(2 * reused)}
		}
	}
	if c.style == banded {
		g.Add(p.band(c, colour))
	}
	switch {
	case c.style == stepped:
		g.Add(unbroken(line)...)
		thumbnails = append(thumbnails, line)
	case p.names == nil:
		g.Add(inPieces(line)...)
		thumbnails = append(thumbnails, line)
	}
	if c.style == measured {
		thin := draw.LineStyle{Color: colour, Width: 0.8}
		g.Add(&plotter.YErrorBars{XYs: xys, YErrors: bars, LineStyle: thin, CapWidth: 7})
	}
	if c.style == measured || len(xys) == 1 {
		dots := &plotter.Scatter{
			XYs:        xys,
			GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 2.2, Shape: markers[look%len(markers)]},
		}
		g.Add(dots)
		thumbnails = append(thumbnails, dots)
	}
	return thumbnails
}

// inPieces cuts a long line. Drawing one in a PNG takes time by the square of how
// often it crosses a row of pixels, which a noisy series does thousands of times.
func inPieces(line *plotter.Line) (parts []gonum.Plotter) {
	const segments = 128
	for start := 0; start < len(line.XYs)-1; start += segments {
		end := min(start+segments+1, len(line.XYs))
		parts = append(parts, &plotter.Line{XYs: line.XYs[start:end], LineStyle: line.LineStyle})
	}
	return parts
}

// unbroken cuts a histogram's outline where bins have been left out.
func unbroken(line *plotter.Line) (parts []gonum.Plotter) {
	start, xys := 0, line.XYs
	for end := 1; end <= len(xys); end++ {
		// Counted from the last, each even place is the start of a bin.
		if end == len(xys) || (len(xys)-end)%2 == 0 && xys[end].X != xys[end-1].X {
			parts = append(parts, &plotter.Line{XYs: xys[start:end], LineStyle: line.LineStyle})
			start = end
		}
	}
	return parts
}

// band returns the area within one standard error of a curve.
func (p panel) band(c curve, colour color.RGBA) *plotter.Polygon {
	var outline plotter.XYs
	for _, q := range c.points {
		outline = append(outline, plotter.XY{X: q.x, Y: q.y + q.err})
	}
	for _, q := range slices.Backward(c.points) {
		outline = append(outline, plotter.XY{X: q.x, Y: p.foot(q)})
	}
	const opacity = 0x48
	return &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: color.NRGBA{colour.R, colour.G, colour.B, opacity}}
}

// foot returns the lower end of q's error bar, which a log axis must keep above 0.
func (p panel) foot(q point) float64 {
	if p.logY {
		return max(q.y-q.err, q.y/10)
	}
	return q.y - q.err
}

// fit sets the axes' ranges and ticks.
func (p panel) fit(g *gonum.Plot) {
	var xs, ys, sampled []float64
	for _, c := range p.curves {
		for _, q := range c.points {
			xs, ys = append(xs, q.x), append(ys, p.foot(q), q.y+q.err)
			if c.style == measured {
				sampled = append(sampled, q.x)
			}
		}
	}
	if p.fromZero && !p.logY {
		ys = append(ys, 0)
	}
	fitAxis(&g.X, xs, p.logX, p.wholeX)
	fitAxis(&g.Y, ys, p.logY, false)
	if ticks := ticksAt(&g.X, sampled); ticks != nil && p.wholeX {
		g.X.Tick.Marker = gonum.ConstantTicks(ticks)
	}
	if p.names != nil {
		ticks := make([]gonum.Tick, len(p.names))
		for i, name := range p.names {
			ticks[i] = gonum.Tick{Value: float64(i), Label: name}
		}
		g.X.Min, g.X.Max = -0.5, float64(len(ticks))-0.5
		g.X.Tick.Marker = gonum.ConstantTicks(ticks)
		if len(ticks) > 5 {
			g.X.Tick.Label.Rotation = math.Pi / 2
			g.X.Tick.Label.XAlign, g.X.Tick.Label.YAlign = text.XRight, text.YCenter
		}
	}
}
