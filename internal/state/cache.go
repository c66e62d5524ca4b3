package state

import (
	"bytes"
	"os"
	"strconv"

	"fulcrum/internal/files"
)

// Cached returns what build returned when it last ran for this kind and key,
// if stamp was the same then, and otherwise runs it.
func Cached(kind, key string, stamp uint64, build func() []byte) []byte {
	path := Path("cache", kind+"-"+strconv.FormatUint(Hash(key), 36))
	header := append(strconv.AppendUint(nil, stamp, 36), '\n')
	stored, _ := files.Read(path)
	if data, fresh := bytes.CutPrefix(stored, header); fresh {
		return data
	}
	data := build()
	if path != "" {
		_ = files.Write(path, append(header, data...), 0o600) // without a cache the next call is only slower
	}
	return data
}

// Stamp changes whenever the file at path does, going by its size and time.
func Stamp(path string) uint64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return uint64(info.Size())<<40 ^ uint64(info.ModTime().UnixNano())
}
