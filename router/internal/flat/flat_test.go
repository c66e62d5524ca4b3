package flat

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{0, 1, 5, 1000} {
		entries := map[Key]string{}
		for range size {
			entries[Key(random.Uint32())] = strings.Repeat("x", random.IntN(300))
		}
		table := Build(entries)
		for key, want := range entries {
			if got, ok := table.Get(key); !ok || got != want {
				t.Fatalf("key %d: got %q, %v; want %q", key, got, ok, want)
			}
			if _, ok := table.Get(key + 1); ok {
				t.Fatalf("found the absent key %d", key+1)
			}
		}
	}
}

func FuzzDamagedTable(f *testing.F) {
	f.Add(string(Build(map[Key]string{1: "one", 2: strings.Repeat("two", 50)})), uint32(2))
	f.Fuzz(func(t *testing.T, table string, key uint32) {
		if value, _ := Table(table).Get(Key(key)); !strings.Contains(table, value) {
			t.Fatalf("%q is not in the table", value)
		}
	})
}
