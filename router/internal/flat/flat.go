// Package flat is a hash table held in one string and searched in place, so
// that a short-lived process pays only for the pages it touches.
package flat

import (
	"encoding/binary"
	"maps"
	"slices"
)

// A Key is a hash that stands for the text it was made from. Tables keep only
// keys, so a lookup hits by accident about once in 2³²/len times.
type Key uint32

// Root is the key of the empty text.
const Root Key = 2166136261

// Hash returns the key of s.
func Hash(s string) Key {
	k := Root
	for i := range len(s) {
		k = k.Byte(s[i])
	}
	return k
}

// Byte extends a key by one byte of text (FNV-1a).
func (k Key) Byte(b byte) Key { return (k ^ Key(b)) * 16777619 }

// Then returns the key of the pair k, next.
func (k Key) Then(next Key) Key {
	k = (k*0x9E3779B1 + next) * 0x85EBCA6B
	return k ^ k>>15
}

// A Table maps keys to strings. It is a count of buckets, the offset at which
// each starts and the last ends, and then entries: key, uvarint length, value.
// The empty Table is empty, and a damaged one only loses entries.
type Table string

const entriesPerBucket = 4

// Build lays out a table. Equal entries give equal bytes.
func Build(entries map[Key]string) Table {
	if len(entries) == 0 {
		return ""
	}
	keys := slices.Sorted(maps.Keys(entries))
	buckets := len(keys)/entriesPerBucket + 1
	out := make([]byte, 4*(buckets+2))
	binary.LittleEndian.PutUint32(out, uint32(buckets))
	for b := range buckets + 1 {
		binary.LittleEndian.PutUint32(out[4*(b+1):], uint32(len(out)))
		for ; len(keys) > 0 && bucket(keys[0], buckets) == b; keys = keys[1:] {
			value := entries[keys[0]]
			out = binary.LittleEndian.AppendUint32(out, uint32(keys[0]))
			out = binary.AppendUvarint(out, uint64(len(value)))
			out = append(out, value...)
		}
	}
	return Table(out)
}

// Get returns the value of a key.
func (t Table) Get(key Key) (string, bool) {
	slot := 4 * (bucket(key, int(t.uint32(0))) + 1)
	at, end := int(t.uint32(slot)), min(int(t.uint32(slot+4)), len(t))
	for 0 < at && at+5 <= end {
		size, start := int(t[at+4]), at+5
		if size >= 0x80 {
			long, n := binary.Uvarint([]byte(t[at+4 : min(at+8, end)]))
			size, start = int(long), at+4+max(n, 1)
		}
		if Key(t.uint32(at)) == key && start+size <= end {
			return string(t[start : start+size]), true
		}
		at = start + size
	}
	return "", false
}

func bucket(key Key, buckets int) int { return int(uint64(key) * uint64(buckets) >> 32) }

func (t Table) uint32(at int) uint32 {
	if at < 0 || at > len(t)-4 {
		return 0
	}
	b := t[at : at+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}
