package web

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
)

// OpenBrowser shows the page in the user's browser, and returns a function that
// removes the file which that takes.
//
// Other users can read a command's arguments, so the browser is not given the secret
// address, but a file that only its owner can read and that leads there.
func (s *Server) OpenBrowser() (cleanUp func(), err error) {
	var opener []string
	switch {
	case runtime.GOOS == "darwin":
		opener = []string{"open"}
	case runtime.GOOS == "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler"}
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return nil, errors.New("there is no desktop here")
	default:
		opener = []string{"xdg-open"}
	}
	file, err := os.CreateTemp("", "life-torus-*.html")
	if err != nil {
		return nil, err
	}
	cleanUp = func() { _ = os.Remove(file.Name()) } // it leads nowhere once the server has stopped
	_, err = fmt.Fprintf(file, `<!doctype html><meta http-equiv="refresh" content="0; url=%s">`, s.URL())
	command := exec.Command(opener[0], append(opener[1:], file.Name())...)
	if err = errors.Join(err, file.Close()); err == nil {
		err = command.Start()
	}
	if err != nil {
		cleanUp()
		return nil, err
	}
	go command.Wait() //nolint:errcheck // it may last as long as the browser, and the address is printed
	return cleanUp, nil
}
