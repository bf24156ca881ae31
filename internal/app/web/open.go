package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/rules/lookup"
	"github.com/life-torus/life-torus/internal/rules/table"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

var errOvertaken = errors.New("another board has been chosen since")

// opening makes the last choice of a board win, however long the earlier ones take.
type opening struct {
	mu     sync.Mutex
	cancel context.CancelCauseFunc // of the slow choice under way
	turn   sync.Mutex              // held by it, so that two never take memory at once
}

// overtake gives up the slow choice under way, and notes how to give up the next.
func (o *opening) overtake(next context.CancelCauseFunc) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.cancel != nil {
		o.cancel(errOvertaken)
	}
	o.cancel = next
}

// run makes a slow choice, whose context ends if another is made.
func (o *opening) run(ctx context.Context, open func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	o.overtake(cancel)
	o.turn.Lock()
	defer o.turn.Unlock()
	if err := open(ctx); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// uploaded answers an upload: Uploaded in page/protocol.js.
type uploaded struct {
	Format   pattern.Format `json:"format"`
	Notes    []string       `json:"notes"`
	Error    string         `json:"error"`
	Readings []reading      `json:"readings"` // the ways out of the error
}

// reading is a pattern.Reading, as the values of the page's fields.
type reading struct {
	If     string            `json:"if"`
	Fields map[string]string `json:"fields"`
}

// upload opens the file that is the request's body. The query has its name, which is never
// taken for a path, and how to read it.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength > maxUpload {
		refuse(w, &http.MaxBytesError{Limit: maxUpload})
		return
	}
	answer := uploaded{Notes: []string{}, Readings: []reading{}}
	err := s.opening.run(r.Context(), func(ctx context.Context) error {
		if strings.EqualFold(path.Ext(r.URL.Query().Get("name")), ".rule") {
			answer.Format = "a rule"
			return s.useTable(ctx, http.MaxBytesReader(w, r.Body, table.MaxText))
		}
		opts, err := s.readOptions(ctx, r.URL.Query())
		if err != nil {
			return err
		}
		opts.Note = func(note string) { answer.Notes = append(answer.Notes, note) }
		if opts.MaxMemory, err = s.player.MakeRoom(ctx); err != nil {
			return err
		}
		stop := context.AfterFunc(ctx, func() { _ = http.NewResponseController(w).SetReadDeadline(time.Now()) })
		p, format, err := pattern.Read(http.MaxBytesReader(w, r.Body, maxUpload), opts)
		stop()
		if err != nil {
			return err
		}
		if notice := player.FitMarks(p, s.engine); notice != nil {
			opts.Note(notice.Error())
		}
		answer.Format = format
		p.Name = cmp.Or(p.Name, opts.Name)
		return s.player.Do(ctx, player.Open{Pattern: p})
	})
	if err != nil {
		// A browser that is still sending would show a broken connection, and not the reason.
		_, _ = io.CopyN(io.Discard, r.Body, maxUpload)
		answer.explain(err)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusUnprocessableEntity)
	}
	writeJSON(w, answer)
}

// useTable puts the board under the rule in a .rule file.
func (s *Server) useTable(ctx context.Context, file io.Reader) error {
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	if !table.Is(string(text)) {
		return errors.New("a .rule file starts with @RULE, and this one does not")
	}
	r, err := rule.Parse(string(text))
	if err != nil {
		return err
	}
	_, b, err := s.setting(ctx)
	if err != nil {
		return err
	}
	return s.player.Do(ctx, player.Configure{Rule: r, Board: b})
}

// setting returns the present rule and board.
func (s *Server) setting(ctx context.Context) (r rule.Rule, b board.Board, err error) {
	err = s.player.Do(ctx, player.Glance(func(view player.View) error {
		r, b = view.Rule, view.Board
		return nil
	}))
	return r, b, err
}

func (u *uploaded) explain(err error) {
	u.Error = withAdvice(err).Error()
	doubt, ok := errors.AsType[*pattern.DoubtError](err)
	if !ok {
		return
	}
	u.Error = doubt.Err.Error()
	for _, r := range doubt.Readings {
		fields := map[string]string{}
		r.Options(func(name, value string) string {
			fields[name] = value
			return ""
		})
		u.Readings = append(u.Readings, reading{r.If, fields})
	}
}

// withAdvice says what the page can do about a board that does not fit.
func withAdvice(err error) error {
	if errors.Is(err, board.ErrMemory) {
		return fmt.Errorf("%w. If the present board is large, clear it first", err)
	}
	return err
}

// readOptions parses the fields of the page's Open dialog. Those left empty are the file's own.
func (s *Server) readOptions(ctx context.Context, query url.Values) (opts pattern.ReadOptions, err error) {
	opts.Name = shorten(query.Get("name"))
	opts.RuleFolders = s.ruleFolders
	var failures [4]error
	if text := query.Get("format"); text != "" {
		opts.Format, failures[0] = field("format", text, pattern.ParseFormat)
	}
	if text := strings.TrimSpace(query.Get("skip")); text != "" {
		opts.Skip, failures[1] = field("lines to skip", text, flagval.Between(0, math.MaxInt32))
	}
	if text := query.Get("board"); text != "" {
		opts.Board, failures[2] = field("board", closeUp(text), flagval.Pointer(flagval.Board))
	}
	if text := strings.TrimSpace(query.Get("rule")); text != "" {
		r, b, err := s.parseRule(ctx, text)
		opts.Rule, failures[3] = &r, err
		if b.Kind != board.Infinite {
			opts.Board = &b
		}
	}
	return opts, errors.Join(failures[:]...)
}

// parseRule is pattern.ParseRule, but also knows the present rule and the tables in the server's
// folders. Unlike pattern.OpenRule, it takes nothing for a path.
func (s *Server) parseRule(ctx context.Context, text string) (r rule.Rule, b board.Board, err error) {
	name, suffix, _ := strings.Cut(strings.TrimSpace(text), ":")
	if _, b, err = pattern.ParseRule(":" + suffix); err != nil {
		return r, b, err
	}
	// The present table may have come with an upload, and be in no folder.
	if r, _, err = s.setting(ctx); err == nil && name != r.String() {
		r, err = lookup.Places{Folders: s.ruleFolders}.Find(name)
	}
	return r, b, err
}

var spacedSign = regexp.MustCompile(`\s*([xX×*:,=])\s*`)

// closeUp turns a size as people write it, such as 100 × 60, into 100x60.
func closeUp(text string) string {
	return strings.NewReplacer("×", "x", "*", "x").Replace(spacedSign.ReplaceAllString(text, "$1"))
}

// soup opens a random torus.
func (s *Server) soup(ctx context.Context, m *message) (struct{}, error) {
	size, sizeErr := field("size", closeUp(m.Size), flagval.ParseSize)
	density, densityErr := field("density", m.Density, flagval.Density)
	seed, seedErr := field("seed", m.Seed, flagval.Seed)
	r, _, ruleErr := s.parseRule(ctx, m.Rule)
	if err := errors.Join(sizeErr, densityErr, seedErr, ruleErr); err != nil {
		return struct{}{}, err
	}
	// However thin a soup is, making it costs its whole area.
	if err := memory.CheckGrid(size.Width, size.Height, 0); err != nil {
		return struct{}{}, err
	}
	p, err := life.Soup(int(size.Width), int(size.Height), density, seed)
	if err != nil {
		return struct{}{}, err
	}
	p.Rule = r
	p.Name = fmt.Sprintf("Soup %d", seed)
	return struct{}{}, s.opening.run(ctx, func(ctx context.Context) error {
		if _, err := s.player.MakeRoom(ctx); err != nil {
			return err
		}
		return s.player.Do(ctx, player.Open{Pattern: p})
	})
}

// configure changes the rule and the board.
func (s *Server) configure(ctx context.Context, m *message) (struct{}, error) {
	r, b, err := s.parseRule(ctx, m.Rule)
	if err == nil && b.Kind == board.Infinite { // else the rule names a board, as Golly's do
		b, err = field("board", closeUp(m.Board), flagval.Board)
	}
	if err == nil {
		err = s.player.Do(ctx, player.Configure{Rule: r, Board: b})
	}
	return struct{}{}, err
}
