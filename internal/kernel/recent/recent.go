// Package recent remembers what has been made for a rule, within a bound that holds
// even for a search through millions of rules.
package recent

import "sync"

const size = 256

// Cache forgets at random when it is full. The zero value is ready for use.
type Cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]func() V
}

// Get returns what build gave for key. Those who ask at once share one call of it.
func (c *Cache[K, V]) Get(key K, build func() V) V {
	c.mutex.Lock()
	entry, found := c.entries[key]
	if !found {
		if c.entries == nil {
			c.entries = map[K]func() V{}
		}
		for other := range c.entries {
			if len(c.entries) < size {
				break
			}
			delete(c.entries, other)
		}
		entry = sync.OnceValue(build)
		c.entries[key] = entry
	}
	c.mutex.Unlock()
	return entry()
}
