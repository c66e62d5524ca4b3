package files

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	for _, saved := range []string{"é\n", "é\r\n", "\ufeffé\r\n", "\xff\xfe\xe9\x00\r\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		if got := Text([]byte(saved)); got != "é\n" {
			t.Errorf("Text(%q) = %q", saved, got)
		}
	}
}

func TestWriteKeepsLinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symlinks and modes")
	}
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "dotfiles", "settings")
	if err := os.Symlink("dotfiles/settings", link); err != nil {
		t.Fatal(err)
	}
	for _, perm := range []os.FileMode{0o600, 0o644} {
		if err := Write(link, []byte(perm.String()), perm); err != nil {
			t.Fatal(err)
		}
		info, err := os.Lstat(target)
		if text, _ := ReadText(target); err != nil || info.Mode() != 0o600 || text != perm.String() {
			t.Errorf("after writing with %v the target is %v, %q, %v", perm, info, text, err)
		}
	}
}

func TestReadRefusesWhatIsNotASmallFile(t *testing.T) {
	dir := t.TempDir()
	huge := filepath.Join(dir, "huge")
	if err := os.WriteFile(huge, make([]byte, MaxSize+1), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{dir: "not a regular file", huge: "limit of 16 MB"} {
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%s) = %v, want %q", path, err, want)
		}
	}
}
