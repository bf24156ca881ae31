package capi

import "sync"

// table holds values under numbers that C can keep. A number is never used again.
type table[T any] struct{ values sync.Map }

// get returns nil if there is no such value.
func (t *table[T]) get(id int64) *T {
	found, _ := t.values.Load(id)
	value, _ := found.(*T)
	return value
}

func (t *table[T]) put(id int64, value *T) { t.values.Store(id, value) }

// take is get, and also removes the value.
func (t *table[T]) take(id int64) *T {
	found, _ := t.values.LoadAndDelete(id)
	value, _ := found.(*T)
	return value
}
