package web

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"
)

// policy keeps the page from loading anything from elsewhere, and from being framed.
const policy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard passes on only the requests of the page itself, without their secret.
//
// The secret is the first part of the path, so that every relative address has it.
// A cookie would also be sent to whoever listens on another port.
func (s *Server) guard(next http.Handler) http.Handler {
	inner := http.StripPrefix("/"+s.secret, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		secret, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case !isLoopback(r.Host):
			http.Error(w, "This server answers only to localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server answers only to its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
			http.Error(w, "Use the whole address that life-torus serve printed.", http.StatusForbidden)
		case !inFolder:
			http.Redirect(w, r, "/"+s.secret+"/", http.StatusFound)
		default:
			inner.ServeHTTP(w, r)
		}
	})
}

// isLoopback reports whether a Host header names this machine, and not a site that has
// pointed its own name here. Any port will do, since a tunnel may change it.
func isLoopback(host string) bool {
	switch (&url.URL{Host: host}).Hostname() {
	case "localhost", "127.0.0.1", "::1":
		return true
	}
	return false
}
