package config

import (
	"bytes"
	"os"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"fulcrum/internal/coldjson"
	"fulcrum/internal/state"
	"fulcrum/router"
)

// Load returns the settings in force in dir. It cannot fail: what is wrong in
// a file is left out and named in Problems.
//
// Parsing TOML would cost a hook more than all its other work, so the result
// is cached until a file's content or the binary changes.
func Load(dir string) *Config {
	c, _ := load(dir)
	return c
}

// LoadWithWorkers is Load with the workers, which no hook needs.
func LoadWithWorkers(dir string) (*Config, error) {
	c, workers := load(dir)
	_ = coldjson.Unmarshal(workers, &c.Workers) // they were written with the settings, which have just been read
	return c, c.Err()
}

func load(dir string) (*Config, []byte) {
	root := Root(dir)
	sources := readSources(root)
	c, workers, ok := unpack(state.Cached("config", sources.project.path, sources.stamp(), sources.pack))
	if !ok {
		c, workers, _ = unpack(sources.pack())
	}
	c.Root = root
	return c, workers
}

func (s sources) stamp() uint64 {
	self, _ := os.Executable() // without it, only the files count
	sum := xxhash.NewWithSeed(state.Stamp(self))
	for _, source := range append(s.languages, s.user, s.project) {
		_, _ = sum.WriteString(source.path + "\x00")
		_, _ = sum.Write(source.data)
		if source.err != nil {
			_, _ = sum.WriteString(source.err.Error())
		}
	}
	return sum.Sum64()
}

// pack returns a line of settings, a line of workers, and the compiled triggers.
func (s sources) pack() []byte {
	c, _ := s.resolve()
	return bytes.Join([][]byte{coldjson.Append(nil, c), coldjson.Append(nil, c.Workers), []byte(c.Custom)}, []byte("\n"))
}

func unpack(data []byte) (c *Config, workers []byte, ok bool) {
	settings, data, _ := bytes.Cut(data, []byte("\n"))
	workers, custom, whole := bytes.Cut(data, []byte("\n"))
	// Nothing else holds these bytes, and a copy of a large table would cost more than routing with it.
	c = &Config{Custom: router.Custom(unsafe.String(unsafe.SliceData(custom), len(custom)))}
	return c, workers, whole && coldjson.Unmarshal(settings, c) == nil
}
