package config

import (
	"bytes"
	"hash/fnv"
	"os"
	"strconv"

	"fulcrum/internal/coldjson"
	"fulcrum/internal/files"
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
	if c.Workers == nil {
		_ = coldjson.Unmarshal(workers, &c.Workers) // the cache is written whole
	}
	return c, c.Err()
}

func load(dir string) (c *Config, workers []byte) {
	root := Root(dir)
	sources := readSources(root)
	path := state.Path("cache", "config-"+strconv.FormatUint(state.Hash(sources.project.path), 36))
	stamp := sources.stamp()
	c, workers, ok := readCache(path, stamp)
	if !ok {
		c, _ = sources.resolve()
		writeCache(path, stamp, c)
	}
	c.Root = root
	return c, workers
}

func (s sources) stamp() []byte {
	sum := fnv.New64a()
	for _, source := range append(s.languages, s.user, s.project) {
		sum.Write([]byte(source.path + "\x00"))
		sum.Write(source.data)
		if source.err != nil {
			sum.Write([]byte(source.err.Error()))
		}
	}
	self, _ := os.Executable()
	if info, err := os.Stat(self); err == nil {
		sum.Write(strconv.AppendInt(nil, info.Size()^info.ModTime().UnixNano(), 36))
	}
	return sum.Sum(nil)
}

// A cache file is the stamp, a line of settings, a line of workers, and the compiled triggers.
func readCache(path string, stamp []byte) (c *Config, workers []byte, ok bool) {
	data, _ := files.Read(path)
	data, fresh := bytes.CutPrefix(data, stamp)
	settings, data, _ := bytes.Cut(data, []byte("\n"))
	workers, custom, whole := bytes.Cut(data, []byte("\n"))
	c = &Config{Custom: router.Custom(custom)}
	return c, workers, fresh && whole && coldjson.Unmarshal(settings, c) == nil
}

func writeCache(path string, stamp []byte, c *Config) {
	if path != "" {
		data := bytes.Join([][]byte{coldjson.Append(stamp, c), coldjson.Append(nil, c.Workers), []byte(c.Custom)}, []byte("\n"))
		_ = files.Write(path, data, 0o600) // without a cache the next load is only slower
	}
}
