package job

import (
	"fmt"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/codec"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/pattern"
)

// planMarks puts p under the two-state rule beneath its History or Super rule, where no
// result shows the marks or no engine can step them. The same cells live, and that rule is
// stepped several times as fast.
func (r *run) planMarks(p *pattern.Pattern) error {
	if marked := p.Rule; cellset.IsMarked(marked) {
		if note := r.dropMarks((*contents.Pattern)(p)); note != "" {
			r.note(note)
		}
		if p.Rule != marked {
			r.MarkedRule = marked.String()
		}
	}
	if r.Chance.Engine().Random() {
		return automaton.RequirePlain(p.Rule, "a step by chance")
	}
	return nil
}

// dropMarks leaves p as it is if its marks are both shown and can be kept.
func (r *run) dropMarks(p *contents.Pattern) (note string) {
	_, isLocal := r.Backend.(Local)
	marked, shown, formats, byChance := p.Rule, r.showsMarks(), r.formats(), r.Chance.Engine().Random()
	switch {
	case shown && isLocal && r.onlyConverts() && !byChance:
	case shown && isLocal:
		return p.FitMarks(byChance)
	case !p.DropMarks():
	case shown:
		return fmt.Sprintf("the marks of %s are dropped: only live cells are stepped by many processes", marked)
	case len(formats) > 0:
		return fmt.Sprintf("the %s format loses the marks of %s", formats[0], marked)
	case r.Checkpoint != "":
		return fmt.Sprintf("the checkpoint loses the marks of %s, since no output shows them", marked)
	}
	return ""
}

// showsMarks reports whether a result depends on them.
func (r *run) showsMarks() bool {
	for _, format := range r.formats() {
		if format.Picture() || codec.HoldsStates(string(format)) {
			return true
		}
	}
	return r.borrowed
}

// formats returns those in which the run writes boards.
func (r *run) formats() (formats []save.Format) {
	if r.Output.Path != "" {
		formats = append(formats, r.Output.Format)
	}
	if r.Frames.Path != "" {
		formats = append(formats, r.Frames.Format)
	}
	return formats
}
