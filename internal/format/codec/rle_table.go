package codec

import (
	"errors"
	"strings"

	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/rules/lookup"
	"github.com/life-torus/life-torus/internal/rules/names"
	"github.com/life-torus/life-torus/internal/rules/table"
	"github.com/life-torus/life-torus/rule"
)

// As in Golly, the text of a .rule file may follow the runs of an RLE file. So a rule's
// name has no sure meaning until the end.

func (f *rleFile) parseRule() (err error) {
	if f.rule.text == "" {
		return nil
	}
	f.pattern.Rule, f.pattern.Board, err = f.source.parseRule(f.rule.text)
	name, suffix, _ := strings.Cut(f.rule.text, ":")
	f.unfound = nil
	if _, ok := errors.AsType[*lookup.NotFoundError](err); ok {
		f.unfound = f.rule.blame(err)
		_, f.pattern.Board, err = f.findRule(":" + suffix)
	}
	mayBeTable := f.unfound != nil || automaton.KindOf(f.pattern.Rule) == automaton.Table || names.GivesWay(name)
	if f.opts.Rule == nil && mayBeTable {
		f.states = maxStates
	}
	return f.rule.blame(err)
}

// readTable reads from the line of @RULE up to any other pattern.
func (f *rleFile) readTable() error {
	places := lookup.Places{Folders: f.opts.RuleFolders, TextLine: int(f.LineNumber())}
	var text strings.Builder
	for len(f.Peek(1)) > 0 {
		if next, _ := f.PeekLine(); hasPrefixFold(next, "#CXRLE") || isRLEHeader(next) && holdsRLEHeader(next) {
			break
		}
		line, err := f.readRow()
		if err != nil {
			return err
		}
		if text.Len()+len(line) >= table.MaxText {
			return f.Errorf("%w", table.TextTooLarge())
		}
		text.Write(line)
		text.WriteByte('\n')
	}
	places.Text = text.String()
	name, _, _ := strings.Cut(f.rule.text, ":")
	name = strings.TrimSpace(name)
	if f.opts.Rule != nil || f.hasTable || name == "" || table.NameIn(places.Text) != name {
		return nil
	}
	f.hasTable = true
	r, err := places.Find(name)
	if _, ok := errors.AsType[*lookup.NotFoundError](err); ok {
		return f.rule.blame(err)
	}
	f.pattern.Rule = r
	f.unfound = nil
	return err
}

// needsTable reports whether r is a rule table that its name is not enough to find.
func needsTable(r rule.Rule) bool {
	if automaton.KindOf(r) != automaton.Table {
		return false
	}
	known, err := lookup.Places{}.Find(r.String())
	return err != nil || known != r
}
