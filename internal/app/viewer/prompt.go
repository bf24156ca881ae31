package viewer

import (
	"os"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/life-torus/life-torus/internal/app/flagval"
)

// prompt is a question on the bottom line.
type prompt struct {
	question string
	typed    []rune
	oneKey   bool // the first key is the answer
	answer   func(text string)
}

func (u *ui) edit(key *tcell.EventKey) {
	p := u.prompt
	switch key.Key() {
	case tcell.KeyEscape:
		u.prompt = nil
		return
	case tcell.KeyBackspace, tcell.KeyBackspace2:
		p.typed = p.typed[:max(len(p.typed)-1, 0)]
	case tcell.KeyCtrlU:
		p.typed = nil
	case tcell.KeyRune:
		p.typed = append(p.typed, key.Rune())
	}
	if p.oneKey || key.Key() == tcell.KeyEnter {
		u.prompt = nil
		p.answer(strings.TrimSpace(string(p.typed)))
	}
}

func (u *ui) tell(notice string) { u.order(func(p *player) { p.notice = notice }) }

func (u *ui) askGeneration() {
	u.prompt = &prompt{question: "go to generation: ", answer: func(text string) {
		if text == "" {
			return
		}
		// The status line has commas, so people will type them.
		if goal, err := flagval.Count(strings.ReplaceAll(text, ",", "_")); err != nil {
			u.tell(text + ": " + err.Error())
		} else {
			u.order(func(p *player) { p.seek(goal) })
		}
	}}
}

func (u *ui) askFileName() {
	u.order((*player).pause)
	u.prompt = &prompt{question: "save as (.rle .mc .png ...): ", answer: func(name string) {
		if name == "" {
			u.tell("not saved: no name was given")
			return
		}
		path := expandHome(name)
		if _, err := os.Lstat(path); err != nil {
			u.save(path)
			return
		}
		u.prompt = &prompt{question: name + " exists; replace it? (y/n) ", oneKey: true, answer: func(key string) {
			if strings.EqualFold(key, "y") {
				u.save(path)
			} else {
				u.tell("not saved")
			}
		}}
	}}
}

func (u *ui) save(path string) {
	u.order(func(p *player) {
		p.notice = "saving " + path
		p.publish(answer)
		p.save(path)
	})
}
