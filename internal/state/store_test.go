package state

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"fulcrum/compress"
)

func TestJournalKeepsTheLastWholeSnapshotAndStaysSmall(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	random, path := rand.New(rand.NewPCG(5, 6)), conversationPath("host", "id")
	for i := range 500 {
		plan := strings.Repeat("p", random.IntN(1<<random.IntN(14)))
		err := Update("host", "id", func(c *Conversation) { c.Turn.OwnCalls, c.Plan = c.Turn.OwnCalls+1, plan })
		if random.IntN(5) == 0 {
			_ = Append(path, []byte(`{"v":1,"turn":{"own_calls":9`)) // as a kill leaves it
		}
		info, _ := os.Stat(path)
		if c := Read("host", "id"); err != nil || c.Turn.OwnCalls != i+1 || c.Plan != plan || info.Size() > 4*journalSize {
			t.Fatalf("update %d: %v; %d calls in %d bytes", i, err, c.Turn.OwnCalls, info.Size())
		}
	}
}

func TestVersionOneOpens(t *testing.T) {
	c, _ := latest([]byte("\n" + `{"v":1,"enabled":false,"style":"off","told":{"style":"lite"},"route":"debugger","plan":"/p.md","lever":"/l"}`))
	if c.Enabled == nil || *c.Enabled || c.Style != compress.Off || c.Told.Style != compress.Lite || c.Route != "debugger" || c.Plan != "/p.md" || c.Lever != "/l" {
		t.Errorf("got %+v", c)
	}
}
