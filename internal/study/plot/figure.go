package plot

import (
	"image/color"
	"io"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Figure is panels side by side, with one legend to their right.
type Figure struct {
	title  string
	panels []panel
}

const (
	panelWidth, panelHeight = 400, 300 // points
	margin                  = 12
	dotsPerInch             = 144
)

// WriteSVG writes the figure as SVG.
func (f *Figure) WriteSVG(w io.Writer) error {
	return f.write(w, func(width, height vg.Length) vg.CanvasWriterTo { return vgsvg.New(width, height) })
}

// WritePNG writes the figure as PNG.
func (f *Figure) WritePNG(w io.Writer) error {
	return f.write(w, func(width, height vg.Length) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}
	})
}

func (f *Figure) write(w io.Writer, newCanvas func(width, height vg.Length) vg.CanvasWriterTo) error {
	key := legend{Legend: gonum.NewLegend()}
	key.TextStyle.Font = sans(10)
	key.Top, key.Left = true, true
	key.Padding = 4
	key.ThumbnailWidth = 24
	var plots []*gonum.Plot
	for _, p := range f.panels {
		plots = append(plots, p.plot(&key))
	}
	keySize := key.Rectangle(draw.Canvas{}).Size()
	title := text.Style{
		Color:   color.Black,
		Font:    sans(14),
		XAlign:  text.XCenter,
		YAlign:  text.YTop,
		Handler: gonum.DefaultTextHandler,
	}
	var top, right vg.Length
	if f.title != "" {
		top = title.Height(f.title) + margin/2
	}
	if keySize.X > 0 {
		right = keySize.X + margin
	}
	width := max(max(1.25, vg.Length(len(plots)))*panelWidth+right, title.Width(f.title)+2*margin)
	height := max(panelHeight, keySize.Y+4*margin) + top

	canvas := newCanvas(width, height)
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	page = draw.Crop(page, margin, -margin, margin, -margin)
	page.FillText(title, vg.Point{X: page.Center().X, Y: page.Max.Y}, f.title)
	page = draw.Crop(page, 0, 0, 0, -top)
	areas := gonum.Align([][]*gonum.Plot{plots}, draw.Tiles{Rows: 1, Cols: len(plots), PadX: 2 * margin},
		draw.Crop(page, 0, -right, 0, 0))
	for i, p := range plots {
		p.Draw(areas[0][i])
		drawYLabel(p, areas[0][i], f.panels[i].yLabel)
	}
	key.Draw(draw.Crop(page, page.Size().X-keySize.X, 0, 0, -2*margin))
	_, err := canvas.WriteTo(w)
	return err
}

// drawYLabel centres a label beside the y axis. Given the label itself, gonum would
// shrink a logarithmic axis to make room for it near the top.
func drawYLabel(p *gonum.Plot, area draw.Canvas, label string) {
	style, data := p.Y.Label.TextStyle, p.DataCanvas(area)
	style.Rotation = math.Pi / 2
	style.XAlign, style.YAlign = text.XCenter, text.YTop
	area.FillText(style, vg.Point{X: area.Min.X, Y: data.Center().Y}, label)
}

func sans(size font.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// legend gives curves of one name the same look in every panel.
type legend struct {
	gonum.Legend
	names []string
}

// look returns the number of a name's look, and whether the name is new.
func (l *legend) look(name string) (number int, isNew bool) {
	isNew = !slices.Contains(l.names, name)
	if isNew {
		l.names = append(l.names, name)
	}
	return slices.Index(l.names, name), isNew
}
