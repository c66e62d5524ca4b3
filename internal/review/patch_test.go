package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const samplePatch = `diff --git a/old name b/new name
rename from old name
rename to new name
--- a/old name` + "\t" + `
+++ b/new name` + "\t" + `
@@ -1,2 +1,3 @@ x := a +9
 diff --git a/x b/x
--- a/removed line
+++ b/added line
@@ -40 +41 @@
-a
+b
diff --git "a/caf\303\251" "b/caf\303\251"
--- /dev/null
+++ "b/caf\303\251"
@@ -0,0 +1 @@
+new
diff --git a/gone b/gone
--- a/gone
+++ /dev/null
@@ -1,2 +0,0 @@
-one
-two
diff --git a/logo.png b/logo.png
Binary files a/logo.png and b/logo.png differ
`

func TestSplitFiles(t *testing.T) {
	var got []string
	for _, file := range splitFiles(samplePatch) {
		got = append(got, fmt.Sprintf("%s:%d", file.path, file.lines))
	}
	if want := []string{"new name:41", "café:1", "gone:2", ":0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPackCutsNoFile(t *testing.T) {
	var files []filePatch
	for _, size := range []int{partSize / 2, partSize / 2, 1, 3 * partSize, 1, 1} {
		files = append(files, filePatch{text: strings.Repeat("x", size)})
	}
	want := [][]filePatch{files[:2], files[2:3], files[3:4], files[4:]}
	if got := pack(files); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %d parts, not the %d expected", len(got), len(want))
	}
}

func FuzzSplitFiles(f *testing.F) {
	f.Add(samplePatch)
	f.Fuzz(func(t *testing.T, patch string) {
		var whole strings.Builder
		for _, file := range slices.Concat(pack(splitFiles(patch))...) {
			whole.WriteString(file.text)
		}
		if whole.String() != patch {
			t.Errorf("the parts come to %q", whole.String())
		}
	})
}
