package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/picture"
	"github.com/life-torus/life-torus/rule"
)

// The statuses of diff(1).
const (
	statusDifferent exitStatus = 1
	statusTrouble   exitStatus = 2
)

type diffFlags struct {
	input          inputFlags
	b              job.Input // how to read each B
	generations    int64
	ignorePosition bool
	stats          bool
	output         string
	picture        picture.Options
	engine         life.Options
}

func newDiffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff [flags] A B...",
		Short: "Compare patterns in any formats, cell by cell",
		Long: `Each B is compared with A, advanced by -n generations. --board and --rule apply to A,
and --soup takes its place. Boards of different sizes differ. A wrong B is told if it is
A at a nearby generation, on the other of torus and plane, moved or transposed.
Exit status: 0 all the same, 1 a difference, 2 trouble.`,
		Example: `  life-torus diff board.txt board.csv                   are they the same?
  life-torus diff start.txt answer.txt -n 10 -o x.png   check an answer, and draw its mistakes
  life-torus diff start.txt handed-in -n 10             a line for each file in a folder
  life-torus diff in.txt out.csv --skip 1 --skip-b 0 --from-b xy`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	section(cmd, "What to compare", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.generations, "N", flagval.Count), "generations", "n",
			"how far to advance A (default 0)")
		flags.BoolVar(&f.ignorePosition, "ignore-position", false, "compare only the shapes of the live cells")
	})
	f.input.add(cmd)
	section(cmd, "Input", func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.b.Format, "FORMAT", parseFormatOrAuto), "from-b",
			"the format of each B, or auto to go by its content (default: as --from)")
		flags.Var(flagval.New(&f.b.Skip, "N", parseSkip), "skip-b", "the lines to pass over in each B (default: as --skip)")
	})
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.stats, "stats", false, "print a line of JSON for each B")
		addOutputFlag(flags, &f.output, "draw the differences in a .png")
	})
	addPictureFlags(cmd, "Pictures (-o FILE.png)", &f.picture)
	addEngineFlags(cmd, &f.engine)
	suggest(cmd, "from-b", append(formatNames(), "auto")...)
	return cmd
}

func parseFormatOrAuto(text string) (pattern.Format, error) {
	if strings.EqualFold(text, "auto") {
		return "", nil
	}
	return pattern.ParseFormat(text)
}

func (f *diffFlags) run(cmd *cobra.Command, args []string) error {
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save
	a, others, err := f.resolve(cmd, args)
	if err != nil {
		return err
	}
	if err := checkOutput(cmd, f.output); err != nil {
		return trouble(cmd, err)
	}
	key, err := f.advance(cmd, a)
	if err != nil {
		return trouble(cmd, err)
	}
	defer key.Close()
	var status exitStatus
	for _, path := range others {
		result, err := f.check(cmd, key, path)
		switch {
		case err != nil:
			say(cmd, err.Error())
			result = verdict{File: path, Error: err.Error()}
			status = statusTrouble
		case !result.Equal:
			status = max(status, statusDifferent)
		}
		if err != nil && len(others) == 1 {
			break
		}
		if err := f.print(cmd, result); err != nil {
			return trouble(cmd, err)
		}
	}
	if status == 0 {
		return nil
	}
	if f.b.Skip > 0 && !cmd.Flags().Changed("skip-b") {
		note(cmd, "--skip also passed over the start of each B; --skip-b 0 reads them whole")
	}
	return status
}

// trouble reports err with the status for trouble. A closed pipe has its own.
func trouble(cmd *cobra.Command, err error) error {
	if interrupt.ClosedPipe(err) {
		return err
	}
	say(cmd, err.Error())
	return statusTrouble
}

// resolve checks the command line, and returns A and the B's.
func (f *diffFlags) resolve(cmd *cobra.Command, args []string) (a job.Input, others []string, err error) {
	named := 1
	if cmd.Flags().Changed("soup") {
		named = 0
	}
	if len(args) <= named {
		return a, nil, usagef("name two patterns to compare: A and B")
	}
	for _, path := range args[named:] {
		others = append(others, filesIn(path)...)
	}
	switch {
	case slices.Contains(others, ""):
		return a, nil, usagef("the name of a B is empty")
	case f.output == "":
		err = refusePictureFlags(cmd)
	case save.FormatOf(f.output) != save.PNG:
		err = usagef("-o draws the differences, so its name must end in .png")
	case len(others) > 1:
		err = usagef("-o draws the differences of one B, not of %d", len(others))
	}
	if err := cmp.Or(err, refuseStdinTwice(args)); err != nil {
		return a, nil, err
	}
	a, err = f.input.resolve(cmd, args[:named])
	if !cmd.Flags().Changed("from-b") {
		f.b.Format = a.Format
	}
	if !cmd.Flags().Changed("skip-b") {
		f.b.Skip = a.Skip
	}
	return a, others, err
}

// filesIn returns the files in a folder and below it, but for hidden ones. A path that
// is no folder, or one without files, stands for itself, and so does a part that
// cannot be listed: reading it will tell what is wrong.
func filesIn(path string) (files []string) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() || path == job.Standard {
		return []string{path}
	}
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && (err != nil || !entry.IsDir()):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	if len(files) == 0 {
		return []string{path}
	}
	return files
}

// advance returns what each B should be.
func (f *diffFlags) advance(cmd *cobra.Command, a job.Input) (*life.AnswerKey, error) {
	p, _, err := load(cmd, a)
	if err != nil {
		return nil, err
	}
	return life.NewAnswerKey(cmd.Context(), p, f.generations, f.engine)
}

// check compares one B with what it should be, and draws any picture.
func (f *diffFlags) check(cmd *cobra.Command, key *life.AnswerKey, path string) (verdict, error) {
	b, err := f.loadB(cmd, path, key.Pattern().Rule)
	if err != nil {
		return verdict{}, err
	}
	compare := key.Compare
	if f.ignorePosition {
		compare = key.CompareShapes
	}
	c, err := compare(cmd.Context(), b)
	if err != nil {
		return verdict{}, fmt.Errorf("%s: %w", path, err)
	}
	return verdictOf(path, key.Pattern(), c), f.draw(key.Pattern(), c.Answer)
}

// loadB reads a B, with advice that names its flags and not A's.
func (f *diffFlags) loadB(cmd *cobra.Command, path string, r rule.Rule) (*pattern.Pattern, error) {
	input := operand(cmd, path, f.input.input.RuleFolders)
	input.Format = f.b.Format
	input.Skip = f.b.Skip
	input.Advise = func(r pattern.Reading) string {
		if r.Board != nil || r.Rule != nil { // which no flag gives to a B
			return ""
		}
		return adviceFlags("-b")(r)
	}
	if liveRule(r).States() > 2 {
		input.Rule = &r // under which an array's numbers are states
	}
	b, _, err := load(cmd, input)
	if err != nil && cellset.IsMarked(r) && path != job.Standard {
		input.Rule = &r // only now, since a B without marks is compared by its live cells
		b, _, err = load(cmd, input)
	}
	return b, err
}

func (f *diffFlags) draw(a, b *pattern.Pattern) error {
	if f.output == "" {
		return nil
	}
	file, err := save.Create(f.output)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := picture.WriteDiff(file, a, b, f.picture); err != nil {
		return err
	}
	return file.Commit()
}

func (f *diffFlags) print(cmd *cobra.Command, c verdict) error {
	if f.stats {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(c)
	}
	name := strings.ReplaceAll(printable(c.File), "\n", `\n`)
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", name, c.inWords())
	return err
}
