package main

import (
	"bufio"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/testkit/testbin"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
)

// conversation is a session at the far end of two pipes.
type conversation struct {
	t   *testing.T
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
	log strings.Builder
}

func converse(t *testing.T, args ...string) *conversation {
	c := &conversation{t: t, cmd: testbin.Command(t, args...)}
	var err error
	c.in, err = c.cmd.StdinPipe()
	require.NoError(t, err)
	out, err := c.cmd.StdoutPipe()
	require.NoError(t, err)
	c.out = bufio.NewReader(out)
	require.NoError(t, c.cmd.Start())
	// A window that is never flushed would otherwise hang the test.
	timer := time.AfterFunc(time.Minute, func() { _ = c.cmd.Process.Kill() })
	t.Cleanup(func() { timer.Stop() })
	return c
}

// say sends input, and returns all that is printed up to the end of the next window.
func (c *conversation) say(input string) string {
	_, err := io.WriteString(c.in, input)
	require.NoError(c.t, err)
	start := c.log.Len()
	for line := ""; !strings.HasPrefix(line, "="); c.log.WriteString(line) {
		line, err = c.out.ReadString('\n')
		require.NoError(c.t, err, "waiting for the answer to %q", input)
	}
	return c.log.String()[start:]
}

// quit sends "." and, with stdin still open, returns the exit status.
func (c *conversation) quit() int {
	_, err := io.WriteString(c.in, ".\n")
	require.NoError(c.t, err)
	rest, err := io.ReadAll(c.out)
	require.NoError(c.t, err)
	assert.Empty(c.t, rest)
	_ = c.cmd.Wait() // the status tells
	return c.cmd.ProcessState.ExitCode()
}

func TestProtocolAnswersEachLineBeforeTheNext(t *testing.T) {
	const flat, upright = "...\n000\n...\n===\n", ".0.\n.0.\n.0.\n===\n"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		c := converse(t, "--rows", "3", "--columns", "3")
		assert.Equal(t, flat, c.say("/2 1 2 3"+end+"/"+end))
		assert.Equal(t, upright, c.say(end))
		assert.Equal(t, upright, c.say("oops"+end))
		assert.Equal(t, flat, c.say("3"+end))
		assert.Equal(t, "/2 1 2 3\n/\n"+flat, c.say("0"+end))
		assert.Equal(t, ".00\n...\n...\n===\n", c.say("2 0"+end))
		assert.Equal(t, 1, c.quit())
	}
	c := converse(t, "session")
	assert.Equal(t, strings.Repeat(strings.Repeat(".", 80)+"\n", 22)+strings.Repeat("=", 80)+"\n", c.say("/\n"))
	assert.Zero(t, c.quit())
}

func TestProtocolResumesFromItsOwnLog(t *testing.T) {
	const rPentomino = "/10 41 42\n/11 40 41\n/12 41\n/\n"
	first := converse(t)
	first.say(rPentomino)
	first.say("300\n")
	first.say("0\n")
	grepped := strings.Join(regexp.MustCompile(`.*/.*\n`).FindAllString(first.log.String(), -1), "")

	second := converse(t)
	second.say(grepped)
	assert.Equal(t, first.say("803\n"), second.say("803\n"))
	last := second.say("0\n")
	assert.Equal(t, first.say("0\n"), last)
	assert.Equal(t, 116, strings.Count(last, " "), "the published population at generation 1103")
	assert.Zero(t, first.quit())
	assert.Zero(t, second.quit())
}

func TestProtocolFliesAGliderFarAtOnce(t *testing.T) {
	const glider = ".0.\n..0\n000\n===\n"
	c := converse(t, "--rows", "3", "--columns", "3")
	assert.Equal(t, glider, c.say("/1 2\n/2 3\n/3 1 2 3\n/\n"))
	assert.Equal(t, "...\n...\n...\n===\n", c.say("2000000000\n"))
	assert.Equal(t, glider, c.say("500000001 500000001\n"))
	assert.Equal(t,
		"/500000001 500000002\n/500000002 500000003\n/500000003 500000001 500000002 500000003\n/\n"+glider,
		c.say("0\n"))
	// No engine but HashLife would ever answer this one.
	c.say("4000000000000000000\n")
	assert.Equal(t, glider, c.say("1000000000500000001 1000000000500000001\n"))
	assert.Zero(t, c.quit())
}

func TestCorpusSessionsAreReproduced(t *testing.T) {
	for _, name := range []string{"przyklad1", "przyklad2"} {
		want := testbin.Result{Stdout: readFile(t, testenv.Corpus(t, "session", name+".out"))}
		assert.Equal(t, want, testbin.Run(t, readFile(t, testenv.Corpus(t, "session", name+".in"))), name)
	}
}
