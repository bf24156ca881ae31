// Package player runs a World for people to watch and edit. The terminal viewer
// and the web page are both fronts on it.
//
// One goroutine owns the World. A front sends it typed commands, each of which
// interrupts the step under way, and watches it through a camera of its own:
//
//	front --Command--> Player --> history --> life.World
//	front <---Frame--- Watcher (a camera, and how many frames it has asked for)
//
// Whatever can be interrupted takes a context named quiet, which ends as soon as a
// command is waiting.
//
// A frame is only made for a watcher that has asked for one, so a slow front
// misses frames, never gets stale ones, and costs the engine nothing.
//
// # Going back
//
// Life cannot run backwards. The history keeps the first pattern, a log of the
// changes made since, and some copies of the board on the way:
//
//	generation  0          40      100         170
//	            start --- edit --- copy --- edit --- now
//
// Any earlier moment is reached from the last copy before it, by stepping and
// making the changes again. Stepping back, restarting, undoing and redoing all work
// that way. The changes after that moment can be redone.
package player
